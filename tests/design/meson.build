fixtures += [
  {'name': 'walker-1', 'sources': files('walker.c'), 'c_args': '-DEDITION=1'},
  {'name': 'walker-2', 'sources': files('walker.c'), 'c_args': '-DEDITION=2'},
  {'name': 'walker-3', 'sources': files('walker.c'), 'c_args': '-DEDITION=3'},
  {'name': 'keeper-1', 'sources': files('keeper.c'), 'c_args': '-DEDITION=1'},
  {'name': 'keeper-2', 'sources': files('keeper.c'), 'c_args': '-DEDITION=2'},
  {'name': 'keeper-3', 'sources': files('keeper.c'), 'c_args': '-DEDITION=3'},
]
suites += {'name': 'design', 'sources': files('game_data.c', 'migration.c', 'room.c',
  'start.c')}

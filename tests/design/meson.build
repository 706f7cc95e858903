fixtures += [
  {'name': 'walker-1', 'sources': files('walker.c'), 'c_args': '-DEDITION=1'},
  {'name': 'walker-2', 'sources': files('walker.c'), 'c_args': '-DEDITION=2'},
  {'name': 'walker-3', 'sources': files('walker.c'), 'c_args': '-DEDITION=3'},
]
suites += {'name': 'design', 'sources': files('migration.c')}

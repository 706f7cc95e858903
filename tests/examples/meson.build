if get_option('examples')
  suites += {'name': 'hello', 'sources': files('hello.c')}
  scripts += {'name': 'effects', 'file': files('effects.sh')}
  suites += {'name': 'platformer', 'sources': files('platformer.c')}
  suites += {'name': 'keep', 'sources': files('keep.c')}
  suites += {'name': 'inventory', 'sources': files('inventory.c')}
  scripts += {'name': 'inventory-command', 'file': files('inventory.sh')}
  subdir('arena')
else
  foreach name : ['inventory', 'inventory-command']
    unbuilt += {name: 'the examples'}
  endforeach
  foreach name : ['hello', 'effects', 'platformer', 'keep', 'arena', 'arena-headless', 'arena-window']
    unbuilt += {name: 'the examples'}
  endforeach
endif

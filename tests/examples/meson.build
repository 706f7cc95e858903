if get_option('examples')
  suites += {'name': 'hello', 'sources': files('hello.c')}
  subdir('arena')
else
  foreach name : ['hello', 'arena', 'arena-headless', 'arena-window']
    unbuilt += {name: 'the examples'}
  endforeach
endif

if get_option('examples')
  suites += {'name': 'hello', 'sources': files('hello.c')}
endif

if get_option('examples')
  subdir('arena')
endif

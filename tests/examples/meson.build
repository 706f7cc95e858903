if get_option('examples')
  suites += {'name': 'hello', 'sources': files('hello.c')}
endif

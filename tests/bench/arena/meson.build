if get_option('examples')
  benches += {'name': 'arena', 'sources': files('horde.c')}
endif

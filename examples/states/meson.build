modules += {'name': 'states', 'sources': files('src/states.c'), 'install': false}

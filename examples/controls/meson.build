modules += {'name': 'controls', 'sources': files('src/controls.c'), 'install': false}

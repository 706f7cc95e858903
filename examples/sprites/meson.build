modules += {'name': 'sprites', 'sources': files('src/sprites.c'), 'install': false}

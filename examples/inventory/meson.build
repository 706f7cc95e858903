modules += {'name': 'inventory', 'sources': files('src/inventory.c'), 'install': false}

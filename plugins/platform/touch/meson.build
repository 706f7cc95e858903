modules += {'name': 'tenon-touch', 'sources': files('controls.c', 'paint.c', 'plugin.c')}

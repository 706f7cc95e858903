benches += {'name': 'abilities', 'sources': files('abilities.c')}

suites += {'name': 'combat', 'sources': files('combat.c', 'damage.c')}

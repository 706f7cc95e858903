suites += {'name': 'inspector', 'sources': files('inspector.c')}

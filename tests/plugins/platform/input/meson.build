suites += {'name': 'input', 'sources': files('events.c', 'files.c', 'touch.c')}

benches += {'name': 'collision', 'sources': files('step.c')}

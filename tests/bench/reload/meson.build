# It reloads the fixtures of tests/unit/watch.
benches += {'name': 'reload', 'sources': files('reload.c')}

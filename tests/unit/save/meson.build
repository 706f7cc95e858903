fixtures += {'name': 'wanderer', 'sources': files('wanderer.c')}
suites += {'name': 'save', 'sources': files('save.c')}
scripts += {'name': 'replay', 'file': files('replay.sh')}

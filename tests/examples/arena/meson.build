suites += {'name': 'arena', 'sources': files('flow.c', 'fights.c', 'steady.c')}
scripts += {'name': 'arena-headless', 'file': files('headless.sh')}
scripts += {'name': 'arena-window', 'file': files('window.sh')}

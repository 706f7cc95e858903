suites += {'name': 'net', 'sources': files('matches.c', 'players.c', 'refusals.c', 'rollback.c')}
if has_relay and get_option('examples')
  scripts += {'name': 'online', 'file': files('online.sh')}
else
  unbuilt += {'online': 'libwebsockets and the examples'}
endif

suites += {'name': 'rollback', 'sources': files('players.c', 'rollback.c')}
if has_net
  suites += {'name': 'net', 'sources': files('matches.c', 'refusals.c')}
else
  unbuilt += {'net': 'ENet and libsodium'}
endif
if has_net and has_relay and get_option('examples')
  scripts += {'name': 'online', 'file': files('online.sh')}
else
  unbuilt += {'online': 'ENet, libsodium, libwebsockets and the examples'}
endif

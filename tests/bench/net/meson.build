if get_option('examples')
  benches += {'name': 'rollback', 'sources': files('rollback.c')}
endif
if has_relay
  benches += {'name': 'relay', 'sources': files('relay.c'), 'dependencies': [enet_dep, net_common_dep]}
endif

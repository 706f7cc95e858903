websockets_dep = dependency(platform == 'linux' ? 'libwebsockets' : '',
  required: platform == 'linux' ? get_option('relay') : false)
has_relay = websockets_dep.found()
relay_rooms = files('rooms.c')
relay_folder = include_directories('.')
if has_relay
  modules += {
    'name': 'tenon-relay',
    'sources': [relay_rooms, files('plugin_linux.c', 'server_linux.c')],
    'dependencies': [enet_dep, net_common_dep,
      websockets_dep.partial_dependency(compile_args: true, link_args: true, links: true)],
  }
endif

# All but the sockets, in whose place the fuzzer puts its own.
net_sources = files('checks.c', 'cipher.c', 'guest.c', 'guest_ticks.c', 'host.c', 'host_ticks.c',
  'inputs.c', 'line.c', 'match.c', 'plugin.c', 'session.c', 'terms.c')
net_deps = [dependency('libsodium'), dependency('zlib'), net_common_dep, save_common_dep]
net_folder = include_directories('.')
net_args = ['-DTENON_VERSION="@0@"'.format(meson.project_version())]
modules += {
  'name': 'tenon-net',
  'sources': [net_sources, files(platform == 'web' ? 'link_web.c' : 'link_udp.c')],
  'dependencies': [net_deps, enet_dep],
  'c_args': net_args,
}

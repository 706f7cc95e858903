# What a peer and the relay share.
enet_dep = dependency(platform == 'web' ? '' : 'libenet', required: platform == 'web' ? false : get_option('net'))
net_common_dep = declare_dependency(include_directories: include_directories('.'))

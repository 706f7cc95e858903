# What a peer and the relay share.
enet_dep = platform == 'web' ? declare_dependency() : dependency('libenet')
net_common_dep = declare_dependency(include_directories: include_directories('.'))

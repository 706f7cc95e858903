# What knows a game's sources: for `watch`, and for `tenon pack` when it builds for another system.
dev_common_dep = declare_dependency(include_directories: include_directories('.'),
  link_with: static_library('dev-common', 'command.c', 'compile.c', 'project.c', 'sources.c',
    pic: true, dependencies: [sdk_dep, support_dep]))

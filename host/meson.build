host_sources = files('main.c')
command_sources = files('main.c')
host_args = []
host_includes = include_directories('.')
host_deps = [dependency('yaml-0.1'), threads_dep]

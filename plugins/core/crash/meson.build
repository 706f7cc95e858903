# It stays mapped, since a thread's signal stack is freed whenever that thread ends.
modules += {'name': 'crash', 'sources': files('crash.c', f'signals_@platform@.c'),
  'dependencies': platform != 'linux' ? [] : [threads_dep,
    declare_dependency(link_args: '-Wl,-z,nodelete')]}

world_bench = {'name': 'world', 'sources': files('main.c', 'plain.c', 'tenon.c'), 'c_args': [],
  'dependencies': []}

flecs_dep = dependency('flecs', required: false, include_type: 'system')
if flecs_dep.found()
  world_bench += {
    'sources': world_bench['sources'] + files('flecs.c'),
    'c_args': world_bench['c_args'] + ['-DHAVE_FLECS'],
    'dependencies': world_bench['dependencies'] + [flecs_dep],
  }
endif

entt_dep = dependency('entt', required: false, method: 'pkg-config', include_type: 'system')
if entt_dep.found() and add_languages('cpp', required: false, native: false)
  entt_peer = static_library('entt-peer', 'entt.cpp', cpp_args: ['-DNDEBUG', sdk_args],
    override_options: ['cpp_std=c++20'], dependencies: entt_dep)
  world_bench += {
    'c_args': world_bench['c_args'] + ['-DHAVE_ENTT'],
    'dependencies': world_bench['dependencies'] + [declare_dependency(link_with: entt_peer)],
  }
endif

benches += [world_bench, {'name': 'snapshot', 'sources': files('snapshot.c')}]

race_sources = files('race.c', 'tenon_racer.c', 'sdl_racer.c')
race_peers = {}
foreach race_peer, race_package : {'PIXMAN': 'pixman-1', 'SDL2': 'sdl2', 'SDL3': 'sdl3'}
  race_found = dependency(race_package, method: 'pkg-config', include_type: 'system',
    required: false)
  race_peers += {race_peer: race_found.found() ? declare_dependency(dependencies: race_found,
    compile_args: '-DHAVE_' + race_peer) : []}
endforeach

benches += {
  'name': 'software',
  'sources': [race_sources, files('software.c', 'pixman_racer.c')],
  'dependencies': [render_stage_dep, race_peers['PIXMAN'], race_peers['SDL2']],
}
benches += {
  'name': 'vulkan',
  'sources': [race_sources, files('vulkan.c')],
  'dependencies': [render_stage_dep, race_peers['SDL3']],
}

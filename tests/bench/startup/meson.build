benches += {'name': 'startup', 'sources': files('startup.c')}
fixtures += {'name': 'startup-probe', 'sources': files('probe.c')}

startup_sdl = dependency('sdl2', method: 'pkg-config', include_type: 'system', required: false)
if startup_sdl.found()
  executable('sdl-first-frame', 'sdl_first_frame.c', dependencies: startup_sdl)
endif

if platform == 'windows'
  opengl_system_dep = cc.find_library('opengl32', required: get_option('opengl'))
  opengl_sources = files('context_windows.c')
elif platform == 'web'
  opengl_system_dep = declare_dependency()
  opengl_sources = files('context_web.c')
else
  opengl_system_dep = dependency('egl', version: '>= 1.5', required: get_option('opengl'))
  opengl_sources = files('context_linux.c', 'display_linux.c')
endif
if not opengl_system_dep.found() or not cc.has_header('GL/glcorearb.h', required: get_option('opengl'))
  subdir_done()
endif

modules += {
  'name': 'render-opengl',
  'sources': [embed.process(gpu_shaders), opengl_sources,
    files('canvas.c', 'draws.c', 'functions.c', 'plugin.c', 'programs.c')],
  'dependencies': [gpu_common_dep, opengl_system_dep],
}

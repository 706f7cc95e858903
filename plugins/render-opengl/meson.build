opengl_egl_dep = dependency('egl', version: '>= 1.5', required: get_option('opengl'))
if not opengl_egl_dep.found() or not cc.has_header('GL/glcorearb.h', required: get_option('opengl'))
  subdir_done()
endif

opengl_shaders = []
foreach shader : gpu_shaders
  opengl_shaders += custom_target(input: shader, output: '@BASENAME@.inc', capture: true,
    command: [find_program('sed'), '-f', files('quote.sed'), '@INPUT@'])
endforeach

modules += {
  'name': 'render-opengl',
  'sources': [opengl_shaders,
    files('context_linux.c', 'display_linux.c', 'draws.c', 'functions.c', 'plugin.c', 'programs.c')],
  'dependencies': [gpu_common_dep, opengl_egl_dep],
}

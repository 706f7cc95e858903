render_common_includes = include_directories('.')
render_common = static_library('render-common',
  files('render_cache.c', 'render_frame.c', 'render_image.c', 'render_ink.c', 'render_lighting.c',
    'render_mesh.c', 'render_paint.c', 'render_shader.c', 'render_surface.c'),
  pic: true, dependencies: [sdk_dep, support_dep])
render_common_dep = declare_dependency(link_with: render_common,
  include_directories: render_common_includes)

subdir('gpu')

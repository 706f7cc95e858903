gpu_common = static_library('gpu-common',
  files('gpu_build.c', platform == 'linux' ? 'gpu_library_linux.c' : 'gpu_library_idle.c', 'gpu_list.c', 'gpu_renderer.c', 'gpu_surfaces.c', 'gpu_targets.c',
    'gpu_uploads.c', 'gpu_vertices.c'),
  pic: true, dependencies: [sdk_dep, support_dep, render_common_dep])
gpu_common_dep = declare_dependency(link_with: gpu_common,
  include_directories: include_directories('.'),
  dependencies: [render_common_dep])

gpu_shader_folder = meson.current_source_dir()
gpu_shaders = files('flat.glsl', 'mesh.glsl', 'options.glsl', 'scene.glsl', 'surface.glsl')

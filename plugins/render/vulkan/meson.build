vulkan_option = get_option('vulkan')
vulkan_glslang = find_program('glslangValidator', required: vulkan_option)
vulkan_found = (vulkan_glslang.found()
  and cc.has_header('vulkan/vulkan.h', required: vulkan_option)
  and cc.has_header('volk.h', required: vulkan_option))
if not vulkan_found
  subdir_done()
endif

vulkan_shaders = []
foreach program, program_args : {'flat': [], 'clamped': ['-DCLAMPED'], 'mesh': ['-DMESH'],
    'surface': ['-DSURFACE']}
  foreach stage, stage_args : {'vert': ['-DVERTEX_STAGE'], 'frag': []}
    vulkan_shaders += custom_target(input: 'shader.glsl', output: f'@program@_@stage@.inc',
      depend_files: gpu_shaders,
      command: [vulkan_glslang, '--quiet', '-V', '-S', stage, program_args, stage_args,
        '-I' + gpu_shader_folder, '-x', '-o', '@OUTPUT@', '@INPUT@'])
  endforeach
endforeach

vulkan_ranges_dep = declare_dependency(sources: files('ranges.c'),
  include_directories: include_directories('.'), dependencies: support_dep)

modules += {
  'name': 'render-vulkan',
  'sources': [vulkan_shaders, files('api.c', 'canvas.c', 'commands.c', 'device.c', 'frames.c',
    'instance.c', 'material_sets.c', 'passes.c', 'pipelines.c', 'plugin.c', 'resources.c', 'storage.c',
    'swapchain.c')],
  'dependencies': [gpu_common_dep, vulkan_ranges_dep],
}

if get_option('software').disabled()
  subdir_done()
endif

software_paint_sources = files('paint/box.c', 'paint/caster.c', 'paint/face.c', 'paint/machine.c',
  'paint/operations.c', 'paint/patch.c', 'paint/polygon.c', 'paint/sampling.c', 'paint/shade.c',
  'paint/surface.c', 'paint/tile.c')
software_painters = {'portable': []}
software_args = []
if host_machine.cpu_family() == 'x86_64'
  software_painters += {'avx2': ['-mavx2', '-DPAINT_WITH_AVX2']}
  software_args += '-DHAVE_AVX2_PAINTER'
endif

software_deps = [render_common_dep]
foreach software_painter, software_painter_args : software_painters
  software_deps += declare_dependency(link_with: static_library('paint-' + software_painter,
    software_paint_sources, c_args: software_painter_args, pic: true,
    dependencies: [sdk_dep, support_dep, render_common_dep]))
endforeach

if host_machine.cpu_family() == 'x86_64'
  software_deps += declare_dependency(link_with: static_library('paint-avx512', 'paint/box_avx512.c',
    c_args: ['-mavx512f', '-mavx512bw', '-DPAINT_WITH_AVX2'], pic: true,
    dependencies: [sdk_dep, support_dep, render_common_dep]))
endif

software_shader_sources = files('shader/algebra.c', 'shader/arithmetic.c', 'shader/branches.c',
  'shader/composites.c', 'shader/functions.c', 'shader/graph.c', 'shader/images.c',
  'shader/module.c', 'shader/order.c', 'shader/packing.c', 'shader/registers.c',
  'shader/translate.c', 'shader/types.c', 'shader/variables.c')

modules += {
  'name': 'render-software',
  'sources': [software_shader_sources, files('chunk.c', 'material.c', 'plan.c', 'plugin.c',
    'setup_2d.c', 'setup_3d.c', 'setup_patches.c', 'targets.c', 'texture.c')],
  'c_args': software_args,
  'dependencies': software_deps,
}

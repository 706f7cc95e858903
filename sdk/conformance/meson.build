# The stage also serves the renderers' own tests and the benchmarks.
render_stage_dep = declare_dependency(include_directories: include_directories('.'),
  dependencies: support_dep,
  link_with: static_library('render-stage', 'stage.c', 'props.c', 'compare.c', 'rich.c',
    'shaders.c',
    embed.process('shaders/functions.glsl', 'shaders/language.glsl', 'shaders/probe.glsl'),
    dependencies: [tenon_dep, support_dep]))

# The software renderer is the reference.
if not get_option('software').disabled()
  executable('tenon-conformance', 'main.c', 'checks.c', 'bad_input.c', 'exact_2d.c', 'exact_3d.c',
    'exact_effects.c', 'rich_effects.c', program_resources,
    dependencies: [tenon_dep, render_stage_dep],
    install: true, install_rpath: '$ORIGIN' / bin_to_lib)
endif

conformance_stage_sources = [files('stage.c', 'props.c', 'compare.c', 'rich.c', 'shaders.c',
    'crowd.c', 'rich_surfaces.c'),
  embed.process('shaders/functions.glsl', 'shaders/language.glsl', 'shaders/probe.glsl')]
conformance_check_sources = files('checks.c', 'bad_input.c', 'exact_2d.c', 'exact_3d.c',
  'exact_effects.c', 'exact_surfaces.c', 'rich_effects.c')
conformance_includes = include_directories('.')
# In a browser the checks are a plugin, which tests/web builds.
if platform == 'web'
  subdir_done()
endif

# The stage also serves the renderers' own tests and the benchmarks.
render_stage_dep = declare_dependency(include_directories: conformance_includes,
  dependencies: support_dep,
  link_with: static_library('render-stage', conformance_stage_sources,
    dependencies: [tenon_dep, support_dep]))

# The software renderer is the reference.
if not get_option('software').disabled()
  executable('tenon-conformance', 'main.c', conformance_check_sources, program_resources,
    dependencies: [tenon_dep, render_stage_dep],
    install: true, install_rpath: '$ORIGIN' / bin_to_lib)
endif

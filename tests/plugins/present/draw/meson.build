if not get_option('software').disabled()
  draw_test_sources = files('cameras.c', 'entities.c', 'frame.c', 'glyphs.c', 'models.c',
    'shapes.c', 'text.c', 'transforms.c')
  draw_test_sources += files('camera_effects.c', 'clips.c', 'cover.c', 'lights.c', 'particles.c',
    'pixel_perfect.c', 'animators.c', 'gltf.c', 'working_3d.c')
  if shader_compiler.found()
    draw_test_sources += files('lighting.c', 'materials.c')
  else
    unbuilt += {'materials': 'the shader compiler'}
  endif
  if model_assimp.found()
    draw_test_sources += files('import_model.c')
  endif
  if get_option('examples')
    draw_test_sources += files('examples.c')
  endif
  suites += {
    'name': 'draw',
    'sources': draw_test_sources,
    'c_args': ['-DDEFAULT_FONT="@0@"'.format(draw_font)],
  }
else
  unbuilt += {'draw': 'the software renderer'}
endif

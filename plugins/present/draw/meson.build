draw_font = ''
foreach folder : ['truetype/dejavu', 'dejavu-sans-fonts', 'dejavu', 'TTF', 'truetype']
  foreach share : shared_folders
    if draw_font == '' and fs.exists(share / 'fonts' / folder / 'DejaVuSans.ttf')
      draw_font = share / 'fonts' / folder / 'DejaVuSans.ttf'
    endif
  endforeach
endforeach
if draw_font == ''
  error('the default font, DejaVuSans.ttf, is not under share/fonts; install DejaVu Sans')
endif

draw_font_sources = [embed.process(draw_font), files('built_in_font.c')]
if platform == 'web'
  # A library of its own, so that a game with no text can do without it.
  static_library('font', draw_font_sources, dependencies: sdk_dep)
  draw_font_sources = []
endif

modules += {
  'name': 'draw',
  'sources': [draw_font_sources,
    files('animation.c', 'cameras.c', 'canvas.c', 'check.c', 'discs.c',
      'entities.c', 'features.c', 'materials.c',
      'bitmap_text.c', 'font_traits.c', 'fonts.c', 'glyphs.c', 'layout.c',
      'plugin.c', 'scenery.c', 'shapes.c', 'shaping.c', 'shelf.c', 'sort.c', 'staging.c',
      'stamps.c', 'submit.c', f'system_fonts_@platform@.c',
      'text.c'),
    files('solid/animators.c', 'solid/batches.c', 'solid/billboards.c', 'solid/camera_rigs.c',
      'solid/compose.c', 'solid/lighting.c', 'solid/meshes.c', 'solid/mistakes.c',
      'solid/models.c', 'solid/overheads.c',
      'solid/picking.c', 'solid/pointer_rays.c', 'solid/poses.c', 'solid/setup.c', 'solid/shadow_maps.c',
      'solid/sky.c', 'solid/sockets.c', 'solid/solids.c', 'solid/views.c'),
    files('compose.c', 'frame.c', 'grid.c', 'post.c', 'target_order.c', 'targets.c'),
    files('motion/aim.c', 'motion/clip_aseprite.c', 'motion/clip_library.c', 'motion/clip_sheet.c',
      'motion/clip_yaml.c', 'motion/clips.c', 'motion/cover.c', 'motion/parallax.c',
      'motion/shake.c'),
    files('number_rules.c', 'particles/bursts.c', 'particles/cues.c', 'particles/emit.c',
      'particles/emitters.c', 'particles/groups.c', 'particles/looks.c', 'particles/motion.c',
      'particles/paint.c', 'particles/settings.c', 'particles/solid.c'),
    files('lights/blockers.c', 'lights/casters.c', 'lights/lamps.c', 'lights/maps.c',
      'lights/outlines.c', 'lights/rules.c', 'lights/shadows.c', 'lights/shine.c', 'lights/tiles.c'),
  ],
  'dependencies': [
    dependency('freetype2', include_type: 'system'),
    dependency('harfbuzz', include_type: 'system'),
    dependency('fribidi', include_type: 'system'),
    platform != 'linux' ? [] :
      dependency('fontconfig').partial_dependency(compile_args: true, includes: true),
    dependency('cglm').partial_dependency(compile_args: true, includes: true),
  ],
}

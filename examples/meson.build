foreach example : [
  'hello', 'states', 'abilities', 'arena', 'custom-interface', 'embed', 'meshes', 'sprites',
  'render-ascii', 'scenes', 'jukebox', 'text', 'controls', 'menu', 'dungeon', 'cpp',
]
  if fs.exists(example / 'meson.build')
    subdir(example)
  endif
endforeach

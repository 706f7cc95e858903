# The examples that have code.
foreach example : [
  'hello', 'states', 'arena', 'custom-interface', 'embed', 'meshes', 'sprites',
  'render-ascii', 'jukebox', 'controls', 'cpp', 'effects', 'platformer', 'keep', 'inventory',
]
  subdir(example)
endforeach

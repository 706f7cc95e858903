# The examples that have code.
foreach example : [
  'hello', 'states', 'arena', 'custom-interface', 'embed', 'meshes', 'sprites',
  'render-ascii', 'jukebox', 'controls', 'cpp', 'effects', 'platformer', 'keep',
]
  subdir(example)
endforeach

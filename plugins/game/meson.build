# The simulation, and its saves and recordings.
foreach folder : ['gameplay', 'scene', 'collision', 'combat', 'tilemap', 'physics', 'paths',
  'save-common', 'save', 'replay', 'show', 'net-common', 'net', 'relay']
  subdir(folder)
endforeach

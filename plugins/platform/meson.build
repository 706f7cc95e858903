# Windows, sound devices and input.
foreach folder : ['window-common', 'window-glfw', 'window-headless', 'window-web', 'audio-openal',
  'audio-null', 'audio-web', 'input', 'touch']
  subdir(folder)
endforeach

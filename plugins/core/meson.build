# What every other plugin stands on.
foreach folder : ['jobs', 'files', 'assets', 'ecs'] + (platform == 'web' ? [] : ['crash', 'trace'])
  subdir(folder)
endforeach

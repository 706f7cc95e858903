# Tools for making a game, which a player does not need.
foreach folder : ['common', 'tools', 'watch', 'inspector']
  subdir(folder)
endforeach

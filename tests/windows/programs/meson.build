# What the tests under Wine run. Criterion is not built for Windows, so these are plain programs.
foreach name : ['counter', 'player']
  shared_module(name, name + '.c', name_prefix: '', dependencies: sdk_dep)
endforeach
foreach name : ['compiler', 'resources', 'system']
  executable(name, name + '.c', dependencies: [sdk_dep, support_dep, cc.find_library('version')])
endforeach
executable('desktop', 'desktop.c', dependencies: [sdk_dep, support_dep], win_subsystem: 'windows')

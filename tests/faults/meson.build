if get_option('software').disabled()
  foreach name : ['races', 'faults', 'soak']
    unbuilt += {name: 'the software renderer'}
  endforeach
  subdir_done()
endif

foreach edition : ['1', '2']
  fixtures += {'name': 'herd-' + edition, 'sources': files('herd.c'),
    'c_args': ['-DEDITION=' + edition]}
endforeach

programs += {'name': 'races', 'sources': files('races.c')}

if sanitizer != 'thread' and cc.has_function('_dl_find_object')
  programs += {
    'name': 'faults',
    'sources': files('callbacks_linux.c', 'fault_linux.c', 'faults.c', 'scenarios.c', 'trial_linux.c'),
    'dependencies': [dependency('libzip'), dependency('dl'), usage_dep],
    # LeakSanitizer knows the dynamic loader's blocks by their caller, so no frame may come between.
    'c_args': '-foptimize-sibling-calls',
    'args': ['60', '1'],
  }
else
  unbuilt += {'faults': 'glibc 2.35'}
endif

if get_option('examples')
  programs += {'name': 'soak', 'sources': files('soak.c'), 'dependencies': usage_dep,
    'args': ['3000']}
else
  unbuilt += {'soak': 'the examples'}
endif

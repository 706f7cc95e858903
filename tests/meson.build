# Empty, or such as "address,undefined".
sanitizer = get_option('b_sanitize') == 'none' ? '' : get_option('b_sanitize')

test_dep = declare_dependency(
  include_directories: include_directories('support'),
  compile_args: [
    '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
    '-DBUILD_DIR="@0@"'.format(meson.project_build_root()),
  ],
  dependencies: [tenon_dep, threads_dep])

usage_dep = declare_dependency(sources: files('support/usage_linux.c'))

test_env = {
  'SANITIZER': sanitizer,
  'TENON': tenon.full_path(),
  'SOURCE_DIR': meson.project_source_root(),
  'BUILD_DIR': meson.project_build_root(),
}

# Each folder adds to these lists.
# A suite is a Criterion program: `name`, `sources`, and perhaps `dependencies` and `c_args`.
# A program has a `main` and prints TAP itself: the same, and perhaps `args`.
# A script prints TAP through support/tap.sh: `name` and `file`.
#   One that cannot work under a sanitizer, or runs no code that has one, gives the reason as
#   `unsanitized`, and is skipped there.
# A fixture is a plugin that lands in build/tests/: `name`, `sources`, and perhaps `c_args`.
# `unbuilt` takes the name of a suite that this build lacks, and what it needs.
unbuilt = {}
suites = []
programs = []
scripts = []
fixtures = []

foreach folder : [
  'host', 'sdk', 'plugins', 'examples', 'compat', 'design', 'limits', 'fuzz', 'faults',
  'golden', 'lint',
]
  subdir(folder)
endforeach
# ThreadSanitizer watches one program, and its build makes no other.
if sanitizer == 'thread'
  suites = []
  scripts = []
  unbuilt = {}
elif sanitizer == ''
  subdir('bench')
endif

foreach fixture : fixtures
  shared_module(fixture['name'], fixture['sources'], name_prefix: '',
    c_args: fixture.get('c_args', []), dependencies: sdk_dep)
endforeach

runs = {}
foreach suite : suites
  # Tests are built unoptimised: they run briefly, and Criterion's macros are slow to optimise.
  program = executable('test-' + suite['name'], suite['sources'],
    c_args: suite.get('c_args', []), override_options: ['optimization=0'],
    dependencies: [test_dep, criterion_dep, suite.get('dependencies', [])])
  runs += {suite['name']: [program, '--tap=-', '--quiet', '--jobs=1']}
endforeach

foreach suite : programs
  program = executable('test-' + suite['name'], suite['sources'], export_dynamic: true,
    c_args: suite.get('c_args', []), dependencies: [test_dep, suite.get('dependencies', [])])
  runs += {suite['name']: [program, suite.get('args', [])]}
endforeach

foreach script : scripts
  if sanitizer != '' and 'unsanitized' in script
    runs += {script['name']: ['echo', 'ok - @0@ # SKIP @1@'.format(script['name'],
      script['unsanitized'])]}
  else
    runs += {script['name']: ['bash', script['file']]}
  endif
endforeach

foreach name, need : unbuilt
  runs += {name: ['echo', f'ok - @name@ # SKIP it is not built, as it needs @need@']}
endforeach

# The slowest start first, so that no core waits at the end.
slowest = ['faults', 'fuzz', 'tools', 'render', 'conformance', 'soak', 'install']
suite_runner = find_program('support/suite.sh')
foreach name, command : runs
  # glibc would fill a large free block anew each time that a restore grows an array next to it.
  unfilled = name == 'fuzz' ? {'MALLOC_PERTURB_': '0'} : {}
  test(name, suite_runner, args: command, protocol: 'tap', env: test_env + unfilled,
    timeout: 300, priority: name in slowest ? 1 : 0)
endforeach

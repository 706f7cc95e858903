test_dep = declare_dependency(
  include_directories: include_directories('support'),
  compile_args: [
    '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
    '-DBUILD_DIR="@0@"'.format(meson.project_build_root()),
  ],
  dependencies: [tenon_dep, threads_dep])

# Without the first two, Criterion lets leaks and undefined behaviour pass.
test_env = {
  'ASAN_OPTIONS': 'abort_on_error=1',
  'UBSAN_OPTIONS': 'halt_on_error=1',
  'TENON': tenon.full_path(),
  'SOURCE_DIR': meson.project_source_root(),
  'BUILD_DIR': meson.project_build_root(),
}

# Each folder adds to these lists.
# A suite is a Criterion program: `name`, `sources`, and perhaps `dependencies` and `c_args`.
# A script prints TAP through support/tap.sh: `name` and `file`.
# A fixture is a plugin that lands in build/tests/: `name`, `sources`, and perhaps `c_args`.
suites = []
scripts = []
fixtures = []

foreach folder : [
  'host', 'conformance', 'design', 'examples', 'sdk', 'install',
  'unit/jobs', 'unit/files', 'unit/assets', 'unit/window', 'unit/render', 'unit/software',
  'unit/audio', 'unit/ecs', 'unit/input', 'unit/states', 'unit/abilities', 'unit/scene',
  'unit/draw', 'unit/sound', 'unit/collision', 'unit/ui', 'unit/tilemap', 'unit/combat',
  'unit/tools', 'unit/watch', 'unit/save', 'unit/replay', 'unit/inspector', 'bench',
]
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach

foreach fixture : fixtures
  shared_module(fixture['name'], fixture['sources'], name_prefix: '',
    c_args: fixture.get('c_args', []), dependencies: sdk_dep)
endforeach

foreach suite : suites
  # Tests are built unoptimised: they run briefly, and Criterion's macros are slow to optimise.
  program = executable('test-' + suite['name'], suite['sources'],
    c_args: suite.get('c_args', []), override_options: ['optimization=0'],
    dependencies: [test_dep, criterion_dep, suite.get('dependencies', [])])
  test(suite['name'], program, args: ['--tap=-', '--quiet', '--jobs=1'], protocol: 'tap',
    env: test_env, timeout: 600)
endforeach

foreach script : scripts
  test(script['name'], find_program('bash'), args: script['file'], protocol: 'tap', env: test_env,
    timeout: 600)
endforeach

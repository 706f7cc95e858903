project('tenon', 'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2',
    'cpp_std=c++17', 'pkgconfig.relocatable=true'])

fs = import('fs')
cc = meson.get_compiler('c')

# A fused multiply-add rounds differently, which would make a tick depend on the processor.
sdk_args = ['-ffp-contract=off', '-fno-math-errno']
add_project_arguments(sdk_args, '-D_GNU_SOURCE', '-fvisibility=hidden', '-Wconversion', '-Wshadow',
  language: 'c')

if get_option('b_sanitize') != 'none'
  add_project_arguments('-DCHECK_INVARIANTS', language: 'c')
endif

# The name of a source that is for one system ends in _linux.c, _windows.c or _web.c.
platform = {'windows': 'windows', 'emscripten': 'web'}.get(host_machine.system(), 'linux')
if platform == 'windows'
  add_project_arguments('-D_WIN32_WINNT=0x0A00', language: 'c')
  # mingw's own `isnan` and `isfinite` narrow a double in a branch that they do not take.
  add_project_arguments('-Wno-float-conversion', language: 'c')
  # GCC does not align the stack for AVX there.
  add_project_arguments(cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move'), language: 'c')
  # A main thread gets as much stack as on Linux.
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
elif platform == 'web'
  # Lengths are 64 bits in the SDK, and no block of memory that has one is over 32.
  add_project_arguments('-msimd128', '-Wno-shorten-64-to-32', language: 'c')
  add_project_link_arguments('-r', '-Wno-emcc', language: ['c', 'cpp'])
endif

math_dep = platform == 'web' ? declare_dependency() : cc.find_library('m')
threads_dep = platform == 'linux' ? dependency('threads') : declare_dependency()
sdk_dep = declare_dependency(include_directories: include_directories('sdk/include'),
  compile_args: sdk_args, dependencies: math_dep)

# Where the packages of the system that builds keep their data: on Linux, and under MSYS2.
shared_folders = ['/usr/share', fs.parent(fs.parent(find_program('pkg-config').full_path())) / 'share']

# embed.process('a.yaml') gives a.yaml.inc: its bytes, for `{ #include "a.yaml.inc" }`.
embed_script = find_program('config/embed.sh')
embed = generator(embed_script, output: '@PLAINNAME@.inc', arguments: ['@INPUT@', '@OUTPUT@'])

subdir('sdk/support')

# An installation finds its parts by relative paths alone, so that it can be moved.
prefix = get_option('prefix')
# The folder of libtenon, under which its parts lie. A program for Windows finds only a DLL beside it.
library_folder = get_option(platform == 'windows' ? 'bindir' : 'libdir')
relative_path = [find_program('realpath'), '--canonicalize-missing', '--no-symlinks', '--relative-to']
bin_to_lib = run_command(relative_path, prefix / get_option('bindir'), prefix / library_folder,
  check: true).stdout().strip()

subdir('host')
modules = []
if platform == 'web'
  # Its modules are relocatable objects, which `tenon pack` links into one program for each game.
  shared_module('tenon', host_sources, 'host/command/page_web.c', c_args: host_args,
    dependencies: [sdk_dep, host_deps])
  subdir('plugins')
  subdir('sdk/conformance')
  subdir('tests/golden/plugin')
  subdir('tests/web/programs')
  subdir_done()
endif

# libtenon looks for the stock plugins beside itself, so both it and the command are built here.
# It keeps libm loaded for plugins that call it and were linked with no libraries.
libtenon = shared_library('tenon', host_sources, c_args: host_args, soversion: 1,
  link_args: platform == 'linux' ? '-Wl,--push-state,--no-as-needed,-lm,--pop-state' : [],
  dependencies: [sdk_dep, host_deps], install: true)
tenon_dep = declare_dependency(link_with: libtenon, dependencies: sdk_dep)
tenon = executable('tenon', command_sources, program_resources,
  dependencies: [tenon_dep, support_dep],
  install: true, install_rpath: '$ORIGIN' / bin_to_lib)

# What `tenon pack` copies as a game's launcher. The old kind of search path (DT_RPATH) also serves
# the plugins and their libraries, which the new kind does not.
play = executable('play', launcher_sources, program_resources,
  dependencies: [tenon_dep, support_dep], win_subsystem: 'windows',
  link_args: platform == 'linux' ? '-Wl,--disable-new-dtags' : '-s',
  build_rpath: '$ORIGIN/lib', install_rpath: '$ORIGIN/lib',
  install: true, install_dir: library_folder / 'tenon')

meson.override_dependency('tenon', tenon_dep)
meson.override_find_program('tenon', tenon)

# Each folder adds its plugins to the list `modules`, and plugins/meson.build builds them all side by side.
# An entry has a `name` and `sources`, and may have `dependencies`, `c_args` and `install`.
if get_option('examples') and not meson.is_subproject()
  subdir('examples')
endif
subdir('plugins')
subdir('sdk/conformance')
subdir('sdk/install')

# Criterion is packaged only for Linux.
criterion_dep = dependency(platform == 'linux' ? 'criterion' : '',
  required: platform == 'linux' ? get_option('tests').disable_auto_if(meson.is_subproject()) : false)
subdir('tests/golden/plugin')
if platform == 'windows' and not get_option('tests').disabled()
  subdir('tests/windows/programs')
endif
if criterion_dep.found()
  subdir('tests')
endif

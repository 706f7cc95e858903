project('tenon', 'c',
  version: '0.9.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2'])

fs = import('fs')
cc = meson.get_compiler('c')

# A fused multiply-add rounds differently, which would make a tick depend on the processor.
sdk_args = ['-ffp-contract=off', '-fno-math-errno']
add_project_arguments(sdk_args, '-D_GNU_SOURCE', '-fvisibility=hidden', '-Wconversion', '-Wshadow',
  language: 'c')

math_dep = cc.find_library('m')
threads_dep = dependency('threads')
sdk_dep = declare_dependency(include_directories: include_directories('sdk/include'),
  compile_args: sdk_args, dependencies: math_dep)

# libtenon looks for the stock plugins beside itself, so both it and the command are built here.
subdir('host')
libtenon = shared_library('tenon', host_sources, c_args: host_args, soversion: 1,
  include_directories: host_includes, dependencies: [sdk_dep, host_deps], install: true)
tenon_dep = declare_dependency(link_with: libtenon, dependencies: sdk_dep)
tenon = executable('tenon', command_sources, dependencies: tenon_dep, install: true)

# Each folder adds its plugins to this list, and plugins/meson.build builds them all side by side.
# An entry has a `name` and `sources`, and may have `dependencies`, `c_args` and `install`.
modules = []
if get_option('examples')
  subdir('examples')
endif
subdir('plugins')

criterion_dep = dependency('criterion', required: get_option('tests'))
if criterion_dep.found()
  subdir('tests')
endif

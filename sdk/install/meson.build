# What an installation holds beside the programs and the plugins.

install_subdir('../include/tenon', install_dir: get_option('includedir'))
install_data('../../LICENSE', install_dir: get_option('datadir') / 'licenses' / 'tenon')
install_data('completion.bash', rename: 'tenon',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions')

# Of the libraries that are linked into each plugin.
if get_option('libraries') != ''
  install_subdir(get_option('libraries') / 'licences', strip_directory: true,
    install_dir: library_folder / 'tenon' / 'licences')
endif

# A program that links a sanitized libtenon has to load the sanitizer first.
install_link_args = ['-lm']
if get_option('b_sanitize') != 'none'
  install_link_args += '-fsanitize=' + get_option('b_sanitize')
endif

import('pkgconfig').generate(name: 'Tenon', filebase: 'tenon',
  description: 'A game engine in which every subsystem is a plugin',
  libraries: [libtenon, install_link_args],
  extra_cflags: sdk_args)

# Not under libdir, which may be lib64, where Debian's CMake does not look.
install_cmake_folder = get_option('datadir') / 'cmake' / 'tenon'
install_cmake = {
  'VERSION': meson.project_version(),
  'COMPILE_OPTIONS': ';'.join(sdk_args),
  'LINK_LIBRARIES': ';'.join(install_link_args),
}
foreach folder : ['bindir', 'includedir', 'libdir']
  install_cmake += {folder.to_upper(): run_command(relative_path, prefix / install_cmake_folder,
    prefix / get_option(folder), check: true).stdout().strip()}
endforeach
foreach file : ['tenon-config.cmake', 'tenon-config-version.cmake']
  configure_file(input: file + '.in', output: file, configuration: install_cmake,
    install_dir: install_cmake_folder)
endforeach

# The manual is made from `tenon --help`, so a cross build that cannot run the command has none.
if meson.can_run_host_binaries()
  install_help = custom_target(output: 'help.txt', command: [tenon, '--help'], capture: true,
    depends: built_plugins)
  custom_target(input: ['manual.awk', install_help, 'tenon.1.in'], output: 'tenon.1',
    command: [find_program('awk'), '-v', 'version=' + meson.project_version(), '-f', '@INPUT@'],
    capture: true, install: true, install_dir: get_option('mandir') / 'man1')
endif

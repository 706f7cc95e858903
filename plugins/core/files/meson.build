files_zip = shared_module('zip', 'zip.c', 'path.c',
  name_prefix: '',
  dependencies: [sdk_dep, support_dep, dependency('libzip')],
  install: true,
  install_dir: library_folder / 'tenon' / 'plugins' / 'files')

modules += {
  'name': 'files',
  'sources': files('archive.c', 'letter_case.c', 'list.c', 'mounts.c', 'path.c', 'plugin.c',
    'portable.c', 'record.c'),
  'dependencies': dependency('libxxhash'),
  'companions': files_zip,
}

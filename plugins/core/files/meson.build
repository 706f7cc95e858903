files_plugin = {
  'name': 'files',
  'sources': files('archive.c', 'letter_case.c', 'list.c', 'mounts.c', 'path.c', 'plugin.c',
    'portable.c', 'record.c'),
  'dependencies': [dependency('libxxhash')],
}
if platform == 'web'
  files_plugin += {'sources': files_plugin['sources'] + files('zip.c'),
    'dependencies': files_plugin['dependencies'] + dependency('libzip')}
else
  files_zip = shared_module('zip', 'zip.c', 'path.c',
    name_prefix: '',
    dependencies: [sdk_dep, support_dep, dependency('libzip')],
    install: true,
    install_dir: library_folder / 'tenon' / 'plugins' / 'files')
  files_plugin += {'companions': files_zip}
endif
modules += files_plugin

modules += {
  'name': 'files',
  'sources': files('archive.c', 'mounts.c', 'path.c', 'plugin.c', 'record.c', 'system_linux.c'),
  'dependencies': [dependency('libzip'), dependency('libxxhash'), threads_dep],
}

suites += {
  'name': 'limits',
  'sources': files('files.c', 'saves.c', 'settings.c', 'trust.c'),
  'dependencies': [dependency('zlib'), dependency('libxxhash')],
}
scripts += {'name': 'names', 'file': files('names.sh')}
fixtures += {'name': 'odd', 'sources': files('odd.c')}

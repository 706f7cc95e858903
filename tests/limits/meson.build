suites += {
  'name': 'limits',
  'sources': files('assets.c', 'counts.c', 'files.c', 'saves.c', 'settings.c', 'trust.c'),
  'c_args': ['-DDEFAULT_FONT="@0@"'.format(draw_font)],
  'dependencies': [dependency('zlib'), dependency('libxxhash')],
}
scripts += {'name': 'names', 'file': files('names.sh')}
fixtures += {'name': 'odd', 'sources': files('odd.c')}

modules += {
  'name': 'tenon-show',
  'sources': files('plugin.c', 'print.c'),
  'dependencies': save_common_dep,
}

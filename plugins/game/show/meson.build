modules += {
  'name': 'tenon-show',
  'sources': files('explain.c', 'plugin.c', 'print.c'),
  'dependencies': save_common_dep,
}

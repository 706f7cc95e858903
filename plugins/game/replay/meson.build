modules += {
  'name': 'replay',
  'sources': files('divergence.c', 'plugin.c', 'player.c', 'recorder.c', 'sources.c',
    'sync_test.c'),
  'dependencies': save_common_dep,
}

replay_folder = include_directories('.')
replay_player = files('player.c', 'sources.c')
modules += {
  'name': 'replay',
  'sources': [replay_player, files('divergence.c', 'plugin.c', 'recorder.c', 'sync_test.c')],
  'dependencies': save_common_dep,
}

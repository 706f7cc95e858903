modules += {
  'name': 'inspector',
  'sources': files('edit.c', 'fields.c', 'history.c', 'log_view.c', 'panel.c', 'plugin.c',
    'stats.c', 'time_views.c', 'widgets.c', 'world_views.c'),
}

modules += {
  'name': 'tools',
  'sources': files('plugin.c',
    'sim/command.c', 'sim/json.c', 'sim/plot.c', 'sim/scenario.c', 'sim/summary.c',
    'sim/timeline.c'),
}

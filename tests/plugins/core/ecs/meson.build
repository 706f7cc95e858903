suites += {
  'name': 'ecs',
  'sources': files('archetypes.c', 'entities.c', 'floats.c', 'forgotten.c', 'kept_ids.c',
    'messages.c', 'names.c', 'schedule.c', 'snapshots.c', 'switches.c', 'versions.c', 'types.c'),
  'dependencies': [usage_dep],
}

modules += {
  'name': 'scene',
  'sources': files('compile.c', 'corrections.c', 'hierarchy.c', 'loading.c', 'loops.c',
    'patch.c', 'plugin.c', 'pose.c', 'shading.c', 'spawn.c', 'template.c', 'value.c', 'visit.c'),
}

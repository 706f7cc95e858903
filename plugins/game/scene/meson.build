modules += {
  'name': 'scene',
  'sources': files('compile.c', 'corrections.c', 'ground.c', 'hierarchy.c', 'loading.c', 'loops.c',
    'model_prefab.c', 'patch.c', 'plugin.c', 'pose.c', 'shading.c', 'spawn.c', 'template.c', 'value.c', 'visit.c'),
}

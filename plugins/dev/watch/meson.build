modules += {'name': 'watch',
  'sources': files('activity.c', 'build.c', 'changes.c', f'changes_@platform@.c', 'code.c', 'data.c',
    'imports.c', 'prepare.c', 'problems.c', f'resume_@platform@.c', 'stale.c', 'watch.c',
    'watchdog.c', 'world.c'),
  'dependencies': dev_common_dep}

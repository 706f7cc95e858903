xxhash_dep = dependency('libxxhash')
modules += {
  'name': 'ecs',
  'sources': files('ambiguity.c', 'audit.c', 'commands.c', 'consistency.c', 'entities.c', 'fault.c',
    'forgotten.c', 'frame.c', 'hash.c', 'heap.c', 'lanes.c', 'layout.c', 'messages.c', 'migrate.c',
    'nan.c', 'order.c', 'parts.c', 'plugin.c', 'provisional.c', 'query.c', 'reader.c', 'reflect.c',
    'reload.c', 'report.c', 'rollback.c', 'run.c', 'schedule.c', 'snapshot_restore.c',
    'snapshot_write.c', 'switches.c', 'systems.c', 'table_list.c', 'tables.c', 'types.c', 'versions.c', 'view.c'),
  'dependencies': [xxhash_dep],
}

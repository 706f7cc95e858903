# The formats of saves and recordings, and the comparing of worlds, which several plugins share.
save_common = static_library('save-common',
  files('chunks.c', 'compare.c', 'save_file.c', 'saved_world.c', 'values.c'),
  pic: true, dependencies: [sdk_dep, support_dep, xxhash_dep])
save_common_dep = declare_dependency(link_with: save_common,
  include_directories: include_directories('.'), dependencies: xxhash_dep)

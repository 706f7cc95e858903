# What the host and the stock plugins compile in. It is private, and not installed. A module takes
# only the objects that it calls, and exports none of their symbols.
support_sources = files('pe.c', 'source_hash.c', 'suggest.c', 'text_builder.c', 'yaml_writer.c',
  'os/number.c', 'os/run.c')
support_parts = {
  'linux': {'posix': ['clock', 'elf', 'environment', 'file', 'folder', 'interrupt', 'locale', 'match',
    'memory', 'module', 'module_copy', 'module_file', 'process', 'replace', 'thread']},
  'windows': {'windows': ['clock', 'environment', 'file', 'folder', 'interrupt', 'locale', 'match',
    'memory', 'module', 'module_file', 'process', 'program', 'replace', 'text', 'thread']},
  'web': {'posix': ['clock', 'file', 'folder', 'locale', 'match', 'memory'],
    'web': ['environment', 'interrupt', 'module', 'replace', 'thread']},
}
foreach folder, names : support_parts[platform]
  foreach name : names
    support_sources += files('os' / folder / name + '.c')
  endforeach
endforeach
dl_dep = platform == 'linux' ? dependency('dl') : declare_dependency()

support_library = static_library('support', support_sources, pic: true,
  dependencies: [sdk_dep, threads_dep, dl_dep, dependency('yaml-0.1')])
support_dep = declare_dependency(include_directories: include_directories('.'),
  link_with: support_library)

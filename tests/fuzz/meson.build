fuzz_sources = files('documents.c', 'elf.c', 'game.c', 'net.c', 'replaying.c', 'runs.c',
  'show.c', 'text.c', 'values.c')
fuzz_net = static_library('fuzz-net', net_sources, relay_rooms, c_args: net_args,
  dependencies: [sdk_dep, support_dep, net_deps])
fuzz_replay = static_library('fuzz-replay', replay_player,
  dependencies: [sdk_dep, support_dep, save_common_dep])
fuzz_dep = declare_dependency(link_with: [fuzz_net, fuzz_replay],
  include_directories: [net_folder, relay_folder, replay_folder],
  dependencies: [support_dep, save_common_dep, net_deps, dependency('libcjson')])

suites += {'name': 'fuzz', 'sources': [fuzz_sources, files('net_trust.c', 'quick.c')],
  'dependencies': fuzz_dep}
suites += {'name': 'properties', 'sources': files('properties.c')}

# run.sh configures the build folder that this is for.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  executable('fuzz', fuzz_sources, 'libfuzzer.c', dependencies: [test_dep, fuzz_dep],
    link_args: '-fsanitize=fuzzer', export_dynamic: true)
else
  # Never linked here, but this tells the linter how to compile it.
  static_library('libfuzzer', 'libfuzzer.c', dependencies: test_dep, build_by_default: false)
endif

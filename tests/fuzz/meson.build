fuzz_sources = files('documents.c', 'elf.c', 'game.c', 'runs.c', 'show.c', 'text.c', 'values.c')
fuzz_dep = declare_dependency(dependencies: [support_dep, dependency('libxxhash'), dependency('libcjson')])
fuzz_tests = files('quick.c')
if has_net
  fuzz_net = static_library('fuzz-net', net_sources, relay_rooms, c_args: net_args,
    dependencies: [sdk_dep, support_dep, net_deps])
  fuzz_sources += files('net.c')
  fuzz_tests += files('net_trust.c')
  fuzz_dep = declare_dependency(dependencies: [fuzz_dep, net_deps], link_with: fuzz_net,
    include_directories: [net_folder, relay_folder], compile_args: '-DFUZZES_NET')
endif

suites += {'name': 'fuzz', 'sources': [fuzz_sources, fuzz_tests], 'dependencies': fuzz_dep}

# run.sh configures the build folder that this is for.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  executable('fuzz', fuzz_sources, 'libfuzzer.c', dependencies: [test_dep, fuzz_dep],
    link_args: '-fsanitize=fuzzer', export_dynamic: true)
else
  # Never linked here, but this tells the linter how to compile it.
  static_library('libfuzzer', 'libfuzzer.c', dependencies: test_dep, build_by_default: false)
endif

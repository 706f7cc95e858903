shared_module('conformance', 'conformance_web.c', conformance_stage_sources, conformance_check_sources,
  name_prefix: '', include_directories: conformance_includes, dependencies: [sdk_dep, support_dep])
# `tenon pack` compiles it for the tests. This tells the linter how.
static_library('probe', 'probe.c', dependencies: sdk_dep)

# It needs no Criterion, so that the builds for other compilers and processors can have it too.
shared_module('golden', 'golden.c', 'math_bits.c', 'actors.c', 'swarm.c', name_prefix: '',
  dependencies: sdk_dep, build_by_default: criterion_dep.found() or platform != 'linux')

# It needs no Criterion, so that the builds for other compilers and processors can have it too.
shared_module('golden', 'golden.c', 'math_bits.c', 'actors.c', 'swarm.c', name_prefix: '',
  dependencies: sdk_dep, build_by_default: platform != 'linux' or criterion_dep.found())

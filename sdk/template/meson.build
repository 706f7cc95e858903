project('game', 'c', default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2'])

# It brings -ffp-contract=off, without which a tick would depend on the processor.
tenon = dependency('tenon')
math = meson.get_compiler('c').find_library('m')

sources = files('src/game.c')

# A plugin takes Tenon's headers, and imports nothing from its library.
shared_module('game', sources, name_prefix: '', gnu_symbol_visibility: 'hidden',
  dependencies: [tenon.partial_dependency(compile_args: true, includes: true), math])

criterion = dependency('criterion', required: false)
if criterion.found()
  game_test = executable('game-test', sources, 'tests/game_test.c',
    dependencies: [tenon, math, criterion])
  test('game', game_test, workdir: meson.project_source_root())
else
  warning('Criterion is not installed (on Debian: libcriterion-dev), so there are no tests')
endif

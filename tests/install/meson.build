# Never built here: this tells the linter how the template compiles.
static_library('template', '../../sdk/template/src/game.c', '../../sdk/template/tests/game_test.c',
  dependencies: [sdk_dep, criterion_dep], build_by_default: false)

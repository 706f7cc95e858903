modules += {'name': 'keep', 'sources': files('src/keep.c'), 'install': false}
executable('figures', 'tools/figures.c', dependencies: [sdk_dep, math_dep])

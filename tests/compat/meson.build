executable('survey', 'survey.c', dependencies: [tenon_dep, dependency('dl')])
scripts += [
  {'name': 'compat', 'file': files('games.sh')},
  {'name': 'promises', 'file': files('promises.sh'), 'unsanitized': 'it reads headers and symbols'},
]

# games.sh builds these itself, but this tells the linter how to compile them.
foreach release, own : {'1.0': [], '1.1': ['1.1/calls.c']}
  static_library('compat-' + release, own, release / 'compat.c', release / 'probe.c',
    release / 'render-compat.c', include_directories: release / 'vendor', build_by_default: false)
endforeach

executable('survey', 'survey.c', dependencies: [tenon_dep, dependency('dl')])
scripts += [
  {'name': 'compat', 'file': files('games.sh')},
  {'name': 'promises', 'file': files('promises.sh'), 'unsanitized': 'it reads headers and symbols'},
]

# games.sh builds these itself, but this tells the linter how to compile them.
foreach release : ['1.0', '1.1']
  static_library('compat-' + release, release / 'compat.c', release / 'probe.c',
    release / 'render-compat.c', include_directories: release / 'vendor', build_by_default: false)
endforeach

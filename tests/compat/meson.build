executable('survey', 'survey.c', dependencies: [tenon_dep, dependency('dl')])
scripts += [
  {'name': 'compat', 'file': files('games.sh')},
  {'name': 'promises', 'file': files('promises.sh'), 'unsanitized': 'it reads headers and symbols'},
]

# games.sh builds these itself, but this tells the linter how to compile them.
static_library('compat-1.0', '1.0/compat.c', '1.0/probe.c', '1.0/render-compat.c',
  include_directories: '1.0/vendor', build_by_default: false)

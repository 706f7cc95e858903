executable('survey', 'survey.c', dependencies: [tenon_dep, dependency('dl')])
scripts += [
  {'name': 'compat', 'file': files('games.sh')},
  {'name': 'promises', 'file': files('promises.sh'), 'unsanitized': 'it reads headers and symbols'},
]

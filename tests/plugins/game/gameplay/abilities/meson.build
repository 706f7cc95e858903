suites += {'name': 'abilities', 'sources': files('calls.c', 'catalog.c', 'crowded.c', 'cues.c',
  'formulas.c', 'powers.c', 'properties.c', 'targeting.c'),
  'dependencies': support_dep}

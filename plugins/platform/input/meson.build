modules += {
  'name': 'input',
  'sources': [
    files('bindings.c', 'controls.c', 'keys.c', 'live.c', 'plugin.c', 'rebind.c', 'script.c',
      'seats.c', 'tick.c'),
    embed.process('../../../config/bindings.yaml'),
  ],
}

actions:
  pause: [space]
  quit: [escape]

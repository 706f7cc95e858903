actions:
  pause: [space, pad_start]
  wind: [w, pad_a]
  quit: [escape]

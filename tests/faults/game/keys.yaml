actions:
  cast: [space, pad_a]

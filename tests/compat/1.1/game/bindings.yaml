actions:
  strike: [e, pad_a]
  guard: left_shift

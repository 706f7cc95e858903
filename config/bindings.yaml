# The bindings that every game starts with. A game's own file replaces them name by name.
axes:
  move:
    left: [a, left, pad_left]
    right: [d, right, pad_right]
    up: [w, up, pad_up]
    down: [s, down, pad_down]
    stick: pad_left_stick
dead_zone: 0.2

# `move` (WASD and the arrows) is one of the engine's default bindings.
actions:
  attack: [mouse_left]
  spell_1: ["1"]
  spell_2: ["2"]
  spell_3: ["3"]
  spell_4: ["4"]
  pause: [space]
  next_renderer: [f2]
  quit: [escape]

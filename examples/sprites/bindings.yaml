actions:
  more: [up, mouse_left]
  fewer: [down, mouse_right]
  quit: [escape]

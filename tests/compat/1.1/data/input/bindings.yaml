actions:
  jump: [space, pad2_a, pad8_b]
  fire: mouse_left
axes:
  aim: {left: j, right: [l, Return], up: i, down: k, stick: pad_right_stick}
  throttle: {left: pad_left_trigger, right: pad_right_trigger}
dead_zone: 0.5

plugins: [probe]
renderer: "null"
bindings: bindings.yaml
settings:
  probe:
    messages: [event]
    bindings: [jump, fire, aim.left, aim.right, aim.up, aim.down, aim.stick, throttle.right,
               move.left, move.right, move.up, move.down, move.stick]
    config: [sound.volume]
    keys: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, 1, 2, 3, 4,
           5, 6, 7, 8, 9, 0, enter, escape, backspace, tab, space, minus, equals, left_bracket,
           right_bracket, backslash, semicolon, apostrophe, grave, comma, period, slash, caps_lock,
           f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, print_screen, scroll_lock, pause,
           insert, home, page_up, delete, end, page_down, right, left, down, up, num_lock,
           kp_divide, kp_multiply, kp_minus, kp_plus, kp_enter, kp_1, kp_2, kp_3, kp_4, kp_5, kp_6,
           kp_7, kp_8, kp_9, kp_0, kp_period, non_us_backslash, menu, left_ctrl, left_shift,
           left_alt, left_super, right_ctrl, right_shift, right_alt, right_super, mouse_left,
           mouse_right, mouse_middle, mouse_back, mouse_forward, wheel_up, wheel_down, pad_a, pad_b,
           pad_x, pad_y, pad_left_bumper, pad_right_bumper, pad_back, pad_start, pad_guide,
           pad_left_thumb, pad_right_thumb, pad_up, pad_right, pad_down, pad_left, pad_left_trigger,
           pad_right_trigger, pad_left_stick, pad_right_stick, esc, return, del, shift, ctrl, alt,
           "-", "=", "[", "]", "\\", ";", "'", "`", ",", ".", "/", Left_Shift]

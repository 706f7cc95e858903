renderer: "null"
window.fullscreen: true
sound.volume: 0.5
rebind: {jump: w pad_a, duck: ~, move.left: q, move: {right: [e, pad2_right]}, move.stick: pad_right_stick}
settings.probe: {level: hard}
window: {vsync: false}
Sound: {Music: 0.25}

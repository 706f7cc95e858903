name: Old Game
plugins: [probe]
providers: {tenon.window: window-headless}
renderer: software
bindings: {actions: {jump: space, duck: c}}
window: {size: [64, 64]}
settings:
  probe:
    level: easy
    bindings: [jump, duck, move.left, move.right, move.stick]
    config: [renderer, window.fullscreen, window.vsync, sound.volume, sound.music, settings.probe.level]

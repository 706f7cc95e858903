plugins: [probe]
without: [inspector]  # which has some of the function keys
window: {title: One, size: [400, 400], clear: "#000000"}
states: {title: {pauses_game: true}, play: {}, paused: {pauses_game: true}}
state: title
scene: scene.yaml
ui: [layout.yaml, controls.yaml, {label: In place, name: configured, font_size: 1}]
settings:
  probe:
    messages: [transition, widget_used, probe.ping]
    config: [sound.volume, sound.music, window.cursor, window.title]
    places: [top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right, fill,
             upper, middle, lower, grown, near, far, wide, picture]
    widgets: [configured, filed, placed, life, score, in_title, in_play, secret, hint, cursor, volume,
              title, mode]

- state: title
  anchor: center
  size: [360, 0]
  panel:
    - {label: Tenon, font_size: 48, align: center}
    - {label: A menu with no C in it, font_size: 16, color: "#9aa5bd", align: center}
    - {button: Play, name: play, switch: play}
    - {button: Continue, disabled: true}
    - {button: Options, name: options, push: options}
    - {button: Quit, quit: true}

- state: options
  anchor: center
  size: [520, 0]
  panel:
    - {label: Options, font_size: 32}
    - {slider: Volume, name: volume, config: sound.volume}
    - {toggle: Fullscreen, config: window.fullscreen}
    - {toggle: Vsync, config: window.vsync}
    - {choice: Renderer, config: renderer, options: [vulkan, opengl, software]}
    - {choice: Window, config: window.size, options: [[960, 600], [1280, 720], [1600, 900]]}
    - row:
        - {group: [], grow: 1}
        - {button: Back, pop: true}
    - {shortcut: [escape, pad_b], pop: true}

- state: [play, paused]
  anchor: fill
  padding: 16
  group:
    - {bar: "{} s", watch: clock.seconds, max: 30, decimals: 1, size: [260, 30], accent: "#3f9f6b"}
    - {button: Pause, state: play, anchor: top_right, push: paused}
    - {shortcut: [escape, pad_start], state: play, push: paused}
    - {label: Escape pauses, anchor: bottom, font_size: 16, color: "#9aa5bd"}

- state: paused
  anchor: fill
  background: "#00000090"
  group:
    - anchor: center
      size: [320, 0]
      panel:
        - {label: Paused, font_size: 32, align: center}
        - {button: Resume, pop: true}
        - {button: Options, push: options}
        - {button: Back to the title, replace: title}
        - {shortcut: [escape, pad_start], pop: true}

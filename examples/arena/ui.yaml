# The menus. Each shows while its state is on top, and none needs any C.
- state: paused
  anchor: center
  size: [380, 0]
  background: "#1d1735f0"
  color: "#fff0d8"
  accent: "#e8913a"
  panel:
    - {label: Paused, font_size: 36, color: "#ffc45a", align: center}
    - {button: Resume, name: resume, background: &fill "#352c58", pop: true}
    - {slider: Volume, name: volume, background: *fill, config: sound.volume, step: 0.05}
    - {slider: Music, name: music, background: *fill, config: sound.music, step: 0.05}
    - {choice: Renderer, name: renderer, background: *fill, config: renderer, options: [vulkan, opengl, software]}
    - row:
        - {button: Save, name: save, background: *fill, grow: 1, post: {save_request: {file: arena.save}}}
        - {button: Load, name: load, background: *fill, grow: 1, post: {save_request: {file: arena.save, load: true}}}
    - {button: Online, background: *fill, show: lobby}
    - {button: Title, name: pause_title, background: *fill, replace: title}

- state: [game_over, victory]
  anchor: center
  size: [380, 0]
  background: "#1d1735f0"
  color: "#fff0d8"
  accent: "#e8913a"
  panel:
    - {label: Game over, state: game_over, font_size: 40, color: "#f0485e", align: center}
    - {label: Victory, state: victory, font_size: 40, color: "#ffc45a", align: center}
    - {label: "You fell in wave {}", state: game_over, watch: arena.match.wave, align: center}
    - {label: "{} slain", watch: arena.match.kills, align: center}
    - {button: Play again, name: restart, background: *fill, post: arena.again}
    - {button: Title, name: end_title, background: *fill, replace: title}

- {state: title, anchor: top, offset: [0, 235], image: art/logo.png, size: [600, 180]}
- state: title
  anchor: center
  offset: [0, 185]
  size: [300, 0]
  background: "#1d1735f0"
  color: "#fff0d8"
  accent: "#e8913a"
  panel:
    - {button: Play, name: play, background: *fill, replace: main}
    - {button: Load, name: title_load, background: *fill, post: {save_request: {file: arena.save, load: true}}}
    - {button: Online, background: *fill, show: lobby}
    - {button: Quit, name: quit, background: *fill, quit: true}
- state: [title, paused]
  anchor: bottom
  offset: [0, -4]
  font_size: 15
  color: "#fff0d8"
  label: "WASD moves  ·  the mouse aims  ·  click and 1 to 4 cast  ·  Space pauses  ·  F2 changes the renderer  ·  F3 goes online  ·  Escape quits"

# The lobby is no state, so it is this machine's own, and the match goes on behind it.
- {shortcut: f3, show: lobby}
- name: lobby
  hidden: true
  anchor: center
  offset: [0, 105]
  size: [620, 430]
  background: "#1d1735"
  color: "#fff0d8"
  accent: "#e8913a"
  panel:
    - {label: Online, font_size: 36, color: "#ffc45a", align: center}
    - {label: "", name: net_status, size: [520, 0], font_size: 17, align: center}
    - name: lobby_offline
      column:
        - {button: Host, background: *fill, post: {net_request: {action: host}}}
        - {label: "", name: lobby_address, color: "#7ad8ff", align: center}
        - row:
            - {button: Join, background: *fill, grow: 1, post: arena.join}
            - {button: Watch, background: *fill, grow: 1, post: {arena.join: {only_watches: true}}}
    - {button: Leave, name: lobby_leave, background: *fill, post: {net_request: {action: leave}}}
    - {button: Close, background: *fill, hide: lobby}
    - {shortcut: escape, hide: lobby}

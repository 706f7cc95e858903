- {shortcut: [escape, pad_b], state: [menu, options, keys, saving, loading], pop: true}

- state: menu
  anchor: center
  panel:
    - {label: Menu, font_size: 16, align: center}
    - columns: 2
      grid:
        - {name: resume, button: Resume, pop: true}
        - {name: options, button: Options, push: options}
        - {button: Save, push: saving}
        - {button: Load, push: loading}
        - {button: Keys, push: keys}
        - {button: Quit, quit: true}

- state: options
  anchor: center
  panel:
    - {name: hero_name, text_field: Your name, max_length: 12}
    - {choice: Language, config: language, options: [English, Deutsch]}
    - {slider: Volume, config: sound.volume}
    - {button: Back, pop: true}

- state: keys
  anchor: center
  panel:
    - {key_bindings: {ward: Ward, haste: Haste}}
    - {button: Back, pop: true}

- state: saving
  anchor: center
  panel: [{save_slots: save, count: 10, rows: 5}, {button: Back, pop: true}]

- state: loading
  anchor: center
  panel: [{save_slots: load, count: 10, rows: 5}, {button: Back, pop: true}]

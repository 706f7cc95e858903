- anchor: top_right
  panel:
    - {label: Yard, font_size: 40}
    - {slider: Music, config: sound.music}
    - {bar: "{}", watch: clock.seconds, max: 30}

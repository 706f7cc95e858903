- {state: play, label: Click to walk. Right-click a goblin., anchor: bottom, offset: [0, -12]}
- state: [won, lost]
  anchor: center
  panel:
    - {label: The keep is yours., state: won, font_size: 28, align: center}
    - {label: You fell., state: lost, font_size: 28, align: center}
    - {button: Play again, replace: play}

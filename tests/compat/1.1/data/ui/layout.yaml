- size: [90, 90]
  group:
    - {group: [], name: top_left, anchor: top_left, size: [10, 10], offset: [1, 2]}
    - {group: [], name: top, anchor: top, size: [10, 10]}
    - {group: [], name: top_right, anchor: top_right, size: [10, 10]}
    - {group: [], name: left, anchor: left, size: [10, 10]}
    - {group: [], name: center, anchor: center, size: [10, 10]}
    - {group: [], name: right, anchor: right, size: [10, 10]}
    - {group: [], name: bottom_left, anchor: bottom_left, size: [10, 10]}
    - {group: [], name: bottom, anchor: bottom, size: [10, 10]}
    - {group: [], name: bottom_right, anchor: bottom_right, size: [10, 10]}
    - {group: [], name: fill, anchor: fill}
- {row: [{group: [], name: upper, size: [10, 10]}], size: [90, 90], align: top, padding: 3}
- {row: [{group: [], name: middle, size: [10, 10]}], size: [90, 90], align: center}
- size: [90, 90]
  align: bottom
  gap: 5
  row: [{group: [], name: lower, size: [10, 10]}, {group: [], name: grown, size: [10, 10], grow: 1}]
- {column: [{group: [], name: near, size: [10, 10]}], size: [90, 90], align: left}
- {column: [{group: [], name: far, size: [10, 10]}], size: [90, 90], align: right}
- {column: [{group: [], name: wide, size: [0, 10]}], size: [90, 90], align: stretch}
- {image: red.png, name: picture, offset: [200, 80], size: [20, 0]}
- {group: [], offset: [100, 30], size: [10, 10], background: "#102030"}
- {bar: "Life {}", name: life, value: 15, min: 10, max: 20, decimals: 1, offset: [100, 50],
   size: [200, 20], font: "", font_size: 1, color: "#ffffff", accent: "#00ff00", background: "#0000ff"}
- {label: "Score {}", name: score, watch: probe.score.number, align: center, font_size: 1}
- {label: Title, name: in_title, state: title}
- {label: Play, name: in_play, state: [paused, play], font_size: 1}

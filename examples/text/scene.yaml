entities:
  - transform: {position: [480, 24]}
    text: {text: Text needs no set-up, size: 48, align: center}
  - transform: {position: [120, 96]}
    shape: {kind: line, size: [720, 0], thickness: 2, color: "#ffc060"}

  # An entity's text lies over its shape.
  - transform: {position: [170, 200]}
    shape: {size: [280, 160], radius: 16, color: "#283048"}
    text:
      text: "Lines wrap at spaces and hyphens, and align on their left, centre or right."
      size: 20
      wrap: 240
      align: center
      vertical_align: middle
  - transform: {position: [480, 200]}
    shape: {size: [280, 160], radius: 16, thickness: 2, color: "#6080c0"}
    text:
      text: "Kerning: AVATAR, To, Wa\nLigatures: office, waffle\nAccents: ça, naïve, Việt"
      size: 20
      line_height: 1.4
      align: center
      vertical_align: middle
  - transform: {position: [790, 200]}
    shape: {kind: circle, radius: 80, color: "#ffc060"}
    text: {text: "Ω", size: 96, color: "#181c28", align: center, vertical_align: middle}

  - transform: {position: [30, 310]}
    text: {text: "Καλημέρα κόσμε\nЗдравствуй, мир\nԲարեւ աշխարհ", size: 26, color: "#a0e0c0"}
  - transform: {position: [930, 310]}
    text: {text: "مرحبا بالعالم\nשלום עולם (123)\nLevel 7: שלב 7", size: 26, align: right}
  - transform: {position: [480, 360], rotation: -0.2}
    shape: {size: [200, 56], color: "#c04858"}
    text: {text: It turns too, size: 28, align: center, vertical_align: middle}

  - transform: {position: [30, 440]}
    text: {text: "9: The five boxing wizards jump quickly.", size: 9}
  - transform: {position: [30, 456]}
    text: {text: "12: The five boxing wizards jump quickly.", size: 12}
  - transform: {position: [30, 476]}
    text: {text: "16: The five boxing wizards jump quickly.", size: 16}
  - transform: {position: [890, 470], rotation: 0.3}
    shape: {kind: triangle, size: [60, 50], thickness: 3, color: "#a0e0c0"}

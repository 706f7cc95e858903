entities:
  - transform: {position: [320, 240]}
    shape: {kind: circle, radius: 40, color: "#ffb347"}
  - name: planet
    transform: {}
    shape: {kind: circle, radius: 12, color: "#5bc0eb"}
    cpp.orbit: {center: [320, 240], radius: 150}

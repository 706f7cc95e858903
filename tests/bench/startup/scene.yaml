entities:
  - transform: {position: [640, 360]}
    shape: {kind: circle, radius: 20, color: "#ffb347"}

entities:
  - name: hero
    transform: {position: [320, 240]}
    shape: {kind: circle, radius: 20, color: "#ffb347"}
    hello.mover: {speed: 240}
  - transform: {position: [16, 16]}
    text: {text: WASD or the arrow keys move the ball}

entities:
  - sound: {clip: theme.ogg, loop: true}
  - transform: {position: [320, 240]}
    listener: {}
    shape: {kind: circle, radius: 12, color: "#ffc040"}
  - transform: {position: [20, 20]}
    text:
      text: |
        Click to play a sound there. The dot is the listener.
        Space pauses the music. Up and Down set its volume.

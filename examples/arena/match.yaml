# Ten seconds of play, for `tenon run --headless --frames 600 --input match.yaml`.
# The hero draws the wave to the right, chills it, blinks out of it and turns on it.
- {frame: 70, pointer: [1160, 400], press: mouse_left}
- {frame: 170, pointer: [150, 420]}
- {frame: 220, pointer: [330, 640], press: d}
- {frame: 240, release: d}
- {frame: 300, pointer: [950, 600]}
- {frame: 380, pointer: [950, 200]}
- {frame: 440, pointer: [300, 380]}
- {frame: 490, release: mouse_left, tap: "3"}
- {frame: 505, pointer: [380, 290], tap: "1"}
- {frame: 522, pointer: [380, 335], tap: "1"}
- {frame: 544, pointer: [850, 490], tap: "2"}
- {frame: 582, pointer: [1000, 290], tap: "4"}

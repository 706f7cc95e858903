transform3: {position: [0, 0.5, 0]}
ground: {}
in_state: play
light: {kind: point, color: "#70ff40", intensity: 0.6, range: 3.5}
particles: {rate: 45, burst: 20, shape: circle, radius: 1.8, life: [0.9, 1.5], speed: [0.1, 0.4],
            direction: -1.57, spread: 1.5, size: [1.2, 1.9], sizes: [0.6, 1, 1.1],
            colors: ["#80e03000", "#60b82880", "#40802060", "#30501800"]}

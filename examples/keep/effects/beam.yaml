# The line of a channel's cue is stretched to the channel's length.
particles: {rate: 1200, shape: line, extent: [1, 0], life: 0.15, speed: 0, size: [0.4, 0.65],
            colors: ["#b040ff80", "#6020ff00"], blend: additive}
children:
  - particles: {rate: 3000, shape: line, extent: [1, 0], life: 0.1, speed: 0, size: 0.22,
                colors: ["#ffffff", "#e0b0ff80"], blend: additive}
  - particles: {rate: 90, shape: line, extent: [1, 0], life: [0.3, 0.6], speed: [0.5, 1.5], size: 0.12,
                colors: ["#ffd0ff", "#a040ff00"], blend: additive}

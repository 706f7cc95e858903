particles: {rate: 8, local: true, life: 0.4, speed: 0, size: 2.7, image: art/bubble.png,
            colors: ["#60d0ff00", "#60d0ff90", "#60d0ff00"], blend: additive}
children:
  - particles: {rate: 40, local: true, shape: ring, radius: 1, life: 0.6, speed: [0.3, 0.8],
                direction: -1.57, size: 0.15, colors: ["#ffffff", "#60d0ff00"], blend: additive}

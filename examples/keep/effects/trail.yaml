particles: {rate: 400, shape: circle, radius: 0.3, life: [0.2, 0.45], speed: [0, 0.8], size: [0.4, 0.8],
            sizes: [1, 0.2], colors: ["#a0e0ffa0", "#4060ff00"], blend: additive}

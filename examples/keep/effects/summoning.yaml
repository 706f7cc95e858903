particles: {burst: 90, shape: ring, radius: 1, life: [0.5, 0.9], speed: [1.5, 3.5], direction: -1.57,
            spread: 0.2, size: [0.15, 0.35], colors: ["#ffffff", "#ffc040", "#ff600000"], blend: additive}

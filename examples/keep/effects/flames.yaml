particles: {rate: 60, shape: circle, radius: 0.3, life: [0.3, 0.6], speed: [1, 2], direction: -1.57,
            spread: 0.3, size: [0.4, 0.7], sizes: [0.7, 1, 0.2], blend: additive,
            colors: ["#ffe08000", "#ff8020", "#c02010", "#40000000"]}

particles: {rate: 14, shape: circle, radius: 0.3, life: 0.8, speed: [0.8, 1.3], direction: -1.57,
            size: [0.15, 0.3], colors: ["#c0ff60", "#60c02000"]}

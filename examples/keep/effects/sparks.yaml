particles: {burst: 40, life: [0.3, 0.6], speed: [2, 6], drag: 3, size: [0.2, 0.4], blend: additive,
            colors: ["#ffffff", "#60c0ff", "#2040ff00"]}

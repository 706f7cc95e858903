particles: {burst: 20, life: [0.2, 0.5], speed: [2, 6], drag: 3, size: [0.12, 0.3], blend: additive,
            colors: ["#ffffff", "#60c0ff", "#2040ff00"]}

transform3: {position: [0, 1.2, 0]}
ground: {}
collider: {radius: 0.05, layers: 8, mask: 1}
projectile: {}
in_state: play
particles: {rate: 150, life: 0.2, speed: 0, size: 0.3, sizes: [1, 0.2],
            colors: ["#ffffff", "#ffc04000"], blend: additive}

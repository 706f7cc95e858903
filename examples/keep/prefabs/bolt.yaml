# Its collider lets the walls stop it. Whom it hits is the ability's business.
transform3: {position: [0, 1.1, 0]}
ground: {}
collider: {radius: 0.1, layers: 8, mask: 1}
projectile: {}
in_state: play
light: {kind: point, color: "#60b0ff", intensity: 1.5, range: 4}
particles: {rate: 300, life: [0.15, 0.3], speed: [0, 0.6], size: [0.45, 0.7], sizes: [1, 0.2],
            colors: ["#ffffff", "#50a8ff", "#2030ff00"], blend: additive}

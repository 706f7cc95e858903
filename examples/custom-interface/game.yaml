# One plugin provides an interface of its own, and another uses it.
name: Custom interface
stock: []
plugins: [forecast, weather]  # `weather` starts first all the same, as `forecast` needs it
settings: {weather: {warmest: 24}}
headless: true
frames: 3

plugins: [combat]
abilities: abilities.yaml

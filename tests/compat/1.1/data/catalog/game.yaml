plugins: [probe]
abilities: abilities.yaml
settings: {probe: {params: [bolt, burn]}}

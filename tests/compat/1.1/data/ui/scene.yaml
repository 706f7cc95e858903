entities:
  - {ui: entity.yaml, probe.all: {count: 5}}
  - {ui: [{label: "{}", name: placed, watch: probe.all.count, font_size: 1}], probe.all: {count: 6}}

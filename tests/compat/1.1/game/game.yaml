name: Compat
renderer: compat
audio: "null"
window: {title: Compat, size: [200, 200], clear: "#101018", vsync: true}
plugins: [combat, compat]
without: [inspector]
plugin_path: [plugins]
providers: {tenon.jobs: jobs}
settings: {compat: {waves: 4}}
state: title
scene: scene.yaml
abilities: abilities.yaml
bindings: bindings.yaml
seed: 77
log: {level: warning, modules: {compat: debug}, file: game.log}

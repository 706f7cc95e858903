foreach folder : [
  'core/jobs', 'core/files', 'core/assets', 'core/ecs',
  'import/image', 'import/sound', 'import/shader',
  'platform/window', 'platform/audio', 'platform/input',
  'render/conformance', 'render/gpu', 'render/manual', 'render/software',
  'game/gameplay/states', 'game/gameplay/abilities', 'game/gameplay/tweens',
  'game/scene', 'game/collision', 'game/combat',
  'game/tilemap', 'game/save', 'game/physics', 'game/paths', 'game/net',
  'present/draw', 'present/sound', 'present/ui',
  'dev/tools', 'dev/watch', 'dev/inspector',
]
  subdir(folder)
endforeach

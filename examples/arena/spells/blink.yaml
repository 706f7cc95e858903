prefab: effects/blink.yaml
arena.leap:
arena.payload: {impact: effects/blink.yaml}
arena.bang: {clip: sound/blink.ogg}

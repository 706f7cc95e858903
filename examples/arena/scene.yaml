# What lasts the whole run. Every file that it names, directly or not, is loaded by the state
# `loading` and checked by `tenon check`.
entities:
  - sound: {clip: sound/theme.ogg, volume: 0.7, loop: true, bus: music}
  - arena.levels:
      match: levels/match.yaml
      horde: levels/horde.yaml
      title: levels/title.yaml
      hero: prefabs/hero.yaml
      entrance: [704, 480]
  - arena.backdrop: {sigil: art/sigil.png, ember: art/glow.png}
  - arena.book:
      digits: art/digits.png
      veil: art/vignette.png
      spells:
        - {ability: firebolt, icon: art/icon-fire.png, release: spells/firebolt.yaml}
        - {ability: blink, icon: art/icon-blink.png, release: spells/blink.yaml}
        - ability: meteor
          icon: art/icon-meteor.png
          windup: spells/meteor-windup.yaml
          release: spells/meteor.yaml
          at_aim: true
        - {ability: frost_nova, icon: art/icon-frost.png, release: spells/frost-nova.yaml}
        - {ability: sunbeam, icon: art/icon-beam.png, release: spells/sunbeam.yaml}
        - {ability: hex, windup: spells/hex-windup.yaml, release: spells/hex.yaml}
        - {ability: slam, windup: spells/slam-windup.yaml, release: spells/slam.yaml}
      looks:  # eight at most; of two tints, the later shows
        - {effect: seasoned, icon: art/icon-crown.png}
        - {effect: warded, icon: art/icon-ward.png, aura: art/aura-ward.png}
        - {effect: hasted, icon: art/icon-blink.png}
        - {effect: poisoned, icon: art/icon-poison.png}
        - {effect: burning, icon: art/icon-fire.png, aura: art/aura-fire.png, tint: "#ffd8b8"}
        - {effect: chilled, icon: art/icon-frost.png, aura: art/aura-frost.png, tint: "#90c8ff"}
        - {effect: stunned, icon: art/icon-stun.png, aura: art/aura-stun.png}
        - {effect: dazed, icon: art/icon-stun.png, aura: art/aura-stun.png}

- state: [play, inventory]
  anchor: fill
  padding: 12
  of: hero
  group:
    - column:
        - {bar: "{} / {max}", watch: {pool: health}, size: [200, 0], accent: "#b03a3a"}
        - {bar: "{} / {max}", watch: {pool: mana}, size: [200, 0], accent: "#3a62b0"}
        - {name: effects, effect_icons: [shielded, staff, wand, mail, ring, wildfire], cell_size: [34, 34]}
    - {name: actions, action_bar: [bolt, beam, cloud, dash, shield, summon], anchor: bottom}
    - {name: open_bag, button: "", icon: bag, size: [52, 52], anchor: bottom_right, state: play,
       tooltip: Inventory (I), push: inventory}
    - {shortcut: [i, pad_start], state: play, push: inventory}

# The fight goes on meanwhile.
- state: inventory
  anchor: bottom_left
  offset: [12, -12]
  of: hero
  panel:
    - {shortcut: [i, escape, pad_start, pad_b], pop: true}
    - {label: Equipment, font_size: 20, color: "#f2c46d"}
    - row:
        - {name: weapon, slots: keep.gear.weapon, accepts: weapon, icon: staff}
        - {name: armor, slots: keep.gear.armor, accepts: armor, icon: mail}
        - {name: ring, slots: keep.gear.ring, accepts: ring, icon: ring}
        - {name: talent, slots: keep.gear.talent, accepts: talent, icon: wildfire}
    - grid:
        - {name: power, label: "Power {}", watch: {stat: power}}
        - {label: "Armour {}", watch: {stat: armor}}
        - {label: "Haste {}", watch: {stat: haste}, decimals: 1}
        - {label: "Speed {}", watch: {stat: speed}, decimals: 1}
      columns: 2
    - {label: Bag, font_size: 20, color: "#f2c46d"}
    - {name: bag, slots: keep.gear.bag, count: 8, columns: 4}
    - {button: Close, pop: true}

- state: [won, lost]
  anchor: center
  panel:
    - {label: The keep is yours., state: won, font_size: 28, align: center}
    - {label: You fell., state: lost, font_size: 28, align: center}
    - {button: Play again, replace: play}

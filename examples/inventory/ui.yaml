# No widget has `of`, so each machine shows the hero of its own player.
- state: play
  anchor: fill
  padding: 4
  group:
    - column:
        - {bar: "{} / {max}", watch: {pool: health}, accent: "#b03a3a"}
        - {name: mana, bar: "{} / {max}", watch: {pool: mana}, accent: "#3a62b0"}
    - {name: effects, effect_icons: [warded, hasted], anchor: top_right}
    - {name: actions, action_bar: [ward, haste], anchor: bottom}
    - anchor: bottom_right
      row:
        - {name: open_bag, button: "", icon: bag, size: [22, 22], show: inventory}
        - {button: "", icon: menu, size: [22, 22], push: menu}
    - {shortcut: [i, pad_y], show: inventory}
    - {shortcut: [escape, pad_start], push: menu}

    # `show` and `hide` belong to one machine, so a guest can open this too.
    - name: inventory
      hidden: true
      anchor: center
      panel:
        - {shortcut: [i, escape, pad_y, pad_b], hide: inventory}
        - gap: 6
          row:
            - gap: 1
              column:
                - {name: weapon, slots: inventory.gear.weapon, accepts: weapon, icon: sword}
                - {name: helmet, slots: inventory.gear.helmet, accepts: helmet, icon: helm}
            - {name: bag, slots: inventory.gear.bag, count: 20, columns: 4, rows: 3}
            - size: [60, 0]
              column:
                - {name: power, label: "Power {}", watch: {stat: power}}
                - {name: armor, label: "Armour {}", watch: {stat: armor}}
                - {label: "Speed {}", watch: {stat: speed}}
                - {group: [], grow: 1}
                - {button: Close, hide: inventory}

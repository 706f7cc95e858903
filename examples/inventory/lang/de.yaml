Menu: Menü
Resume: Weiter
Options: Optionen
Save: Speichern
Load: Laden
Keys: Tasten
Quit: Beenden
Back: Zurück
Close: Schließen
Your name: Dein Name
Language: Sprache
Volume: Lautstärke
"Power {}": "Kraft {}"
"Armour {}": "Rüstung {}"
"Speed {}": "Tempo {}"

# Items and abilities
Bag: Tasche
Iron sword: Eisenschwert
Oak staff: Eichenstab
Potion: Trank
Ward: Schutz
Haste: Eile
"[color=good]+10[/color] power": "[color=good]+10[/color] Kraft"
"[color=good]+4[/color] power and [color=blue]+20[/color] [icon=mana]": "[color=good]+4[/color] Kraft und [color=blue]+20[/color] [icon=mana]"
"[color=good]+5[/color] armour": "[color=good]+5[/color] Rüstung"
"Use it for [color=blue]30[/color] [icon=mana]": "Gibt [color=blue]30[/color] [icon=mana]"
"Costs 25 [icon=mana]": "Kostet 25 [icon=mana]"
"Costs 10 [icon=mana]": "Kostet 10 [icon=mana]"

# The ready-made widgets
Press a key: Drücke eine Taste
"Slot {}": "Platz {}"
Empty: Leer
Just now: Eben
"{} min ago": "vor {} Min."
"{} h ago": "vor {} Std."
"{} days ago": "vor {} Tagen"
Overwrite?: Ersetzen?
Delete?: Löschen?

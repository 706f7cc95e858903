window: {size: [100, 100], clear: "#000000"}
theme: theme.yaml
languages: {English: , Deutsch: de.yaml}
language: Deutsch
ui:
  - {panel: [], anchor: top_left, size: [40, 40]}
  - {label: A, anchor: top_left, offset: [50, 0]}
  - {label: "[color=sea]B[/color][icon=dot]", markup: true, anchor: top_left, offset: [50, 50]}

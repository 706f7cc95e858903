{label: "{}", name: filed, watch: probe.all.count, font_size: 1}

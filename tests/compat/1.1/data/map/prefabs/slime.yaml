{transform: {}, probe.all: {title: slime, count: 1}}

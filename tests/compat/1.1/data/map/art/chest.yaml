{transform: {}, probe.all: {title: chest}}

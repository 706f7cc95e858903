entities: [{probe.all: {title: room}}]

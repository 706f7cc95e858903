probe.marked:
probe.all: {speed: 1, count: 1, rival: roof}
children: [{name: roof, probe.all: {speed: 2}}]

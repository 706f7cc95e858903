entities:
  - name: lists
    transform: {position: [1, 2], rotation: 0.5, scale: [3, 4]}
    probe.all: &lists
      count: 0x10
      speed: 1e3
      lucky: yes
      color: [255, 128, 0]
      flat: [1, 2]
      deep: [1, 2, 3]
      turn: [0, 1, 0, 0]
      area: [1, 2, 3, 4]
      marks: [-1]
      spans: [{low: 1}, {low: 2, high: 3}]
  - name: maps
    transform3: {scale: 2}
    probe.all:
      color: "#10203040"
      flat: {y: 2}
      deep: {x: 1, y: 2, z: 3}
      turn: {x: 0, y: 0, z: 1, w: 0}
      area: {x: 1, y: 2, width: 3, height: 4}
      span: {low: -5, high: "5"}
  - name: words
    probe.note: bare
    probe.marked:
    probe.all: {mood: eager, motto: Déjà vu, title: champion, file: ./a/../room.yaml, rival: lists}
  - {name: merged, probe.all: {<<: *lists, count: 2, spans: [], color: "#102030", lucky: Off}}
  - {name: angles, probe.marked: true, probe.all: {turn: [0.5, 1, 1.5], lucky: on}}
  - {Name: former, PROBE.EVERY: {Pace: 5, MOOD: Eager}}
  - {name: plain, prefab: house.yaml}
  - name: changed
    prefab: house.yaml
    probe.marked: false
    probe.all: {count: 2}
    children:
      - {name: roof, probe.all: {count: 3}}
      - {name: attic, prefab: room.yaml}
      - {name: wing, prefab: rooms.yaml}

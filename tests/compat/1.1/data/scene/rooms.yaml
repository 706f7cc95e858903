entities: [{name: east}, {name: west, prefab: room.yaml}]

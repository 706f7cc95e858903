modules += {'name': 'meshes', 'sources': files('src/meshes.c'), 'install': false}

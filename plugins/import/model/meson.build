model_assimp_dep = dependency('assimp', required: get_option('assimp'), include_type: 'system')
model_assimp_sources = files('assimp/flatten.c', 'assimp/material.c', 'assimp/parse.c')
model_plugin = {
  'name': 'import-model',
  'sources': files('import_model.c', 'links.c', 'gltf/accessors.c', 'gltf/assemble.c', 'gltf/clips.c',
    'gltf/deforming.c', 'gltf/document.c', 'gltf/geometry.c', 'gltf/json.c', 'gltf/materials.c',
    'gltf/nodes.c'),
  'dependencies': [dependency('libcjson')],
}
model_assimp = dependency('', required: false)
if platform == 'web'
  model_plugin += {'sources': model_plugin['sources'] + model_assimp_sources,
    'dependencies': model_plugin['dependencies'] + model_assimp_dep}
elif model_assimp_dep.found()
  model_assimp = shared_module('assimp', model_assimp_sources, 'links.c',
    name_prefix: '',
    dependencies: [sdk_dep, support_dep, model_assimp_dep],
    install: true,
    install_dir: library_folder / 'tenon' / 'plugins' / 'import-model')
  model_plugin += {'companions': model_assimp}
endif
modules += model_plugin

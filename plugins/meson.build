common_dep = declare_dependency(include_directories: include_directories('common'))

foreach folder : [
  'common/render', 'common/window',
  'jobs', 'files', 'assets', 'import-image', 'import-sound', 'import-font', 'import-model',
  'window-glfw', 'window-headless',
  'render-vulkan', 'render-opengl', 'render-software', 'render-null', 'audio-openal', 'audio-null',
  'ecs', 'input', 'gameplay', 'scene', 'draw', 'sound', 'collision', 'ui', 'tilemap', 'combat',
  'tools', 'watch', 'save', 'replay', 'trace', 'crash', 'inspector',
]
  subdir(folder)
endforeach

# Sanitizers leave their own symbols for the program to supply.
plugin_link_args = get_option('b_sanitize') == 'none' ? ['-Wl,-z,defs'] : []

built_plugins = []
foreach module : modules
  built_plugins += shared_module(module['name'], module['sources'],
    name_prefix: '',
    c_args: module.get('c_args', []),
    cpp_args: module.get('cpp_args', []),
    link_args: plugin_link_args,
    link_depends: module.get('companions', []),
    dependencies: [sdk_dep, common_dep, module.get('dependencies', [])],
    install: module.get('install', true),
    install_dir: get_option('libdir') / 'tenon' / 'plugins')
endforeach

foreach group : ['core', 'import', 'platform', 'render', 'game', 'present']
  subdir(group)
endforeach
if platform != 'web'
  subdir('dev')
endif

# Sanitizers leave their own symbols for the program to supply.
plugin_link_args = get_option('b_sanitize') == 'none' and platform == 'linux' ? ['-Wl,-z,defs'] : []

built_plugins = []
foreach module : modules
  built_plugins += shared_module(module['name'], module['sources'],
    name_prefix: '',
    c_args: module.get('c_args', []),
    cpp_args: module.get('cpp_args', []),
    link_args: plugin_link_args,
    link_depends: module.get('companions', []),
    dependencies: [sdk_dep, support_dep, module.get('dependencies', [])],
    install: module.get('install', true),
    install_dir: library_folder / 'tenon' / 'plugins')
endforeach

# Meson builds these modules in their sources' folders, and the plugins look for them beside themselves.
if platform != 'web'
  custom_target('files-folder', output: 'files', depends: files_zip, build_by_default: true,
    command: ['ln', '-sfn', 'core/files', '@OUTPUT@'])
endif
if model_assimp.found()
  custom_target('model-folder', output: 'import-model', depends: model_assimp,
    build_by_default: true, command: ['ln', '-sfn', 'import/model', '@OUTPUT@'])
endif
if shader_compiler.found()
  custom_target('shader-folder', output: 'tenon-shader', depends: shader_compiler,
    build_by_default: true, command: ['ln', '-sfn', 'import/shader', '@OUTPUT@'])
endif

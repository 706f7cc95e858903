input_defaults = fs.read('../../config/bindings.yaml')
input_defaults = input_defaults.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n')

modules += {
  'name': 'input',
  'sources': [
    files('bindings.c', 'controls.c', 'keys.c', 'live.c', 'plugin.c', 'rebind.c', 'script.c',
      'tick.c'),
    configure_file(output: 'default_bindings.h',
      configuration: {'DEFAULT_BINDINGS': '"' + input_defaults + '"'}),
  ],
  'dependencies': declare_dependency(include_directories: include_directories('.')),
}

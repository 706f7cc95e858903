glfw_dep = dependency('glfw3', version: '>= 3.3', required: get_option('glfw'))
glfw_x11_deps = []
foreach name : platform == 'linux' ? ['x11', 'xext', 'xkbcommon'] : []
  glfw_x11_deps += dependency(name, required: get_option('glfw'))
endforeach
glfw_found = true
foreach needed : [glfw_dep] + glfw_x11_deps
  glfw_found = glfw_found and needed.found()
endforeach

if glfw_found
  modules += {
    'name': 'window-glfw',
    'sources': files('devices.c', 'library.c', 'mapping_text.c', 'mappings.c', 'pads.c', 'plugin.c',
      'window.c', f'compose_@platform@.c', f'native_@platform@.c', f'system_pads_@platform@.c'),
    'dependencies': [window_common_dep, glfw_dep, glfw_x11_deps],
  }
endif

if add_languages('cpp', required: false, native: false)
  modules += {'name': 'cpp', 'sources': files('src/orbit.cpp'), 'install': false,
    'cpp_args': ['-fvisibility=hidden', '-Wconversion', '-Wshadow', '-Wpedantic']}
endif

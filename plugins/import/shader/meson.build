# The shader compiler, and the stock shaders, which it bakes for the importer in import-image.
stock_shader_names = []
stock_shader_files = []
foreach name : ['antialias', 'bloom', 'blur', 'dissolve', 'flash', 'grade', 'outline', 'vignette',
  'internal/grow', 'internal/shrink']
  stock_shader_names += 'tenon' / name
  stock_shader_files += files('stock' / name + '.glsl')
endforeach
stock_shader_args = ['-DSTOCK_SHADER_NAMES="@0@"'.format(' '.join(stock_shader_names))]
stock_shaders = []

shader_option = get_option('shaders')
shader_deps = [dependency('spirv', required: shader_option, include_type: 'system'),
  dependency('spirv-cross-c-shared', required: shader_option, include_type: 'system'),
  cc.find_library('glslang-default-resource-limits', required: shader_option,
    has_headers: ['glslang/Public/resource_limits_c.h', 'spirv/unified1/spirv.h'])]
shader_can_build = true
foreach needed : shader_deps
  shader_can_build = shader_can_build and needed.found()
endforeach

shader_compiler = dependency('', required: false)
if shader_can_build and add_languages('cpp', required: shader_option, native: false)
  shader_compiler = shared_module('compiler', 'compile.c', 'conditions.c', 'cross.c',
    'directives.c', 'front_end.c', 'harden.c', 'macros.c', 'measure.c', 'optimize.cpp', 'sizes.c',
    'spirv.c', 'tokens.c', 'uniforms.c', 'words.c', 'wrap.c', '../common/baked_shader.c',
    embed.process('prelude.glsl'),
    name_prefix: '',
    gnu_symbol_visibility: 'hidden',
    link_args: ['-Wl,--exclude-libs,ALL'],
    dependencies: [sdk_dep, support_dep, shader_deps],
    install: true,
    install_dir: library_folder / 'tenon' / 'plugins' / 'tenon-shader')
endif

if get_option('stock_shaders') != ''
  stock_shaders = custom_target(output: 'stock_shaders.inc', command: ['cp', '@INPUT@', '@OUTPUT@'],
    input: get_option('stock_shaders') / 'plugins/import/shader/stock_shaders.inc')
  stock_shader_args += '-DHAS_STOCK_SHADERS'
elif shader_compiler.found() and meson.can_run_host_binaries()
  shader_baker = executable('bake-stock', 'bake_stock.c', dependencies: [sdk_dep, support_dep])
  stock_shaders = custom_target(output: 'stock_shaders.inc', depend_files: stock_shader_files,
    command: [shader_baker, shader_compiler, meson.current_source_dir() / 'stock', '@OUTPUT@',
      stock_shader_names])
  stock_shader_args += '-DHAS_STOCK_SHADERS'
endif
stock_shaders_dep = declare_dependency(sources: stock_shaders, compile_args: stock_shader_args)

install_subdir('stock', strip_directory: true, exclude_directories: 'internal',
  install_dir: get_option('datadir') / 'tenon' / 'shaders')

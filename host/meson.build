host_sources = [
  files('arena.c', 'text.c',
    'yaml/yaml_explain.c', 'yaml/yaml_fail.c', 'yaml/yaml_get.c', 'yaml/yaml_parse.c',
    'yaml/yaml_tree.c',
    'log/log.c',
    'config/config.c', 'config/config_change.c', 'config/config_get.c', 'config/config_keys.c',
    'config/config_saved.c', 'config/config_walk.c', 'config/options.c',
    'loader/choice.c', 'loader/enlist.c', 'loader/hooks.c', 'loader/keys.c',
    'loader/lifecycle.c', 'loader/links.c', 'loader/module.c', 'loader/order.c',
    'loader/providers.c', 'loader/reload.c', 'loader/search.c', 'loader/swap.c', 'loader/tables.c',
    'engine/clock.c', 'engine/engine.c', 'engine/frame.c', 'engine/report.c', 'engine/services.c',
    'engine/settings.c', 'engine/status.c',
    'command/command.c', 'command/inspect.c', 'command/subcommands.c'),
  embed.process('../config/default.yaml'),
]
command_sources = files('command/main.c')
launcher_sources = files('command/play.c')
program_manifest = files('command/program.manifest')
program_resources = []
if platform == 'windows'
  launcher_sources += files('command/launcher_windows.c')
  program_resources = import('windows').compile_resources('command/program.rc',
    depend_files: program_manifest, include_directories: include_directories('command'))
endif
host_args = ['-DTENON_VERSION="@0@"'.format(meson.project_version())]
# A sanitizer cannot name the functions of a library that is gone.
host_args += '-DPLUGIN_PINNING=' + (get_option('b_sanitize') == 'none' ? 'OS_UNPINNED' : 'OS_PINNED')
# As include directories these would reach games, through the build folder's tenon-uninstalled.pc.
foreach folder : ['host', 'sdk' / 'support']
  host_args += '-I' + meson.project_source_root() / folder
endforeach
host_deps = [dependency('yaml-0.1'), support_dep.partial_dependency(links: true)]

# embed.process('a.yaml') gives a.yaml.inc: its bytes, for `{ #include "a.yaml.inc" }`.
embed_script = find_program('../config/embed.sh')
embed = generator(embed_script, output: '@PLAINNAME@.inc', arguments: ['@INPUT@', '@OUTPUT@'])

host_sources = [
  files('arena.c', 'clock.c', 'command.c', 'config.c', 'config_change.c', 'config_keys.c',
    'elf_linux.c', 'engine.c', 'hooks.c', 'image.c', 'inspect.c', 'lifecycle.c', 'links.c',
    'log.c', 'options.c', 'os_linux.c', 'reload.c', 'report.c', 'resolve.c', 'search.c',
    'services.c', 'text.c', 'yaml_explain.c', 'yaml_get.c', 'yaml_parse.c', 'yaml_tree.c'),
  embed.process('../config/default.yaml'),
]
command_sources = files('main.c')
host_args = ['-DTENON_VERSION="@0@"'.format(meson.project_version())]
if get_option('b_sanitize') != 'none'
  # A sanitizer cannot name the functions of a library that is gone.
  host_args += '-DKEEP_PLUGINS_MAPPED'
endif
# As an include directory it would reach games, through the build folder's tenon-uninstalled.pc.
host_args += '-I' + meson.project_source_root() / 'plugins' / 'common'
host_deps = [dependency('yaml-0.1'), dependency('dl'), threads_dep]

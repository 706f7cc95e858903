# The games that `tenon new` writes. The platformer shares its art with the example.
tools_template_root = meson.project_source_root() / 'sdk' / 'template'
tools_template_arguments = []
foreach name, paths : {
  'basic': ['game.yaml', 'scene.yaml', 'abilities.yaml', 'bindings.yaml', 'src/game.c',
    'tests/game_test.c'],
  'platformer': ['game.yaml', 'scene.yaml', 'bindings.yaml', 'level.tmx', 'prefabs/hero.yaml',
    'src/game.c', 'tests/game_test.c'],
}
  foreach path : paths
    tools_template_arguments += [name, path, files(tools_template_root / name / path)]
  endforeach
  tools_template_arguments += [name, 'meson.build', files(tools_template_root / 'meson.build'),
    name, '.gitignore', files(tools_template_root / 'gitignore')]
endforeach
foreach path : ['tiles.tsx', 'hero.clips.yaml', 'prefabs/crate.yaml', 'prefabs/lift.yaml',
  'art/tiles.png', 'art/hero.png', 'art/crate.png', 'art/lift.png']
  tools_template_arguments += ['platformer', path,
    files(meson.project_source_root() / 'examples' / 'platformer' / path)]
endforeach
tools_template = custom_target(output: 'templates.inc',
  command: [find_program('new/embed.sh'), '@OUTPUT@', tools_template_arguments])

# The licences of what is compiled into stock plugins, where Debian, Fedora and Arch keep them.
tools_licences = [embed.process('../../../LICENSE')]
foreach name, places : {
  'dejavu': ['doc/fonts-dejavu-core/copyright', 'licenses/dejavu-sans-fonts/LICENSE',
    'licenses/ttf-dejavu/LICENSE'],
  'cglm': ['doc/libcglm-dev/copyright', 'licenses/cglm/LICENSE'],
  'volk': ['doc/libvulkan-volk-dev/copyright', 'licenses/vulkan-volk-devel/LICENSE.md',
    'licenses/volk/LICENSE.md'],
}
  tools_licence = '/dev/null'
  foreach place : places
    foreach share : shared_folders
      tools_licence = fs.is_file(share / place) ? share / place : tools_licence
    endforeach
  endforeach
  tools_licences += custom_target(output: name + '.inc',
    command: [embed_script, tools_licence, '@OUTPUT@'])
endforeach

tools_pack_sources = [embed.process(program_manifest, '../../../cross/windows.ini'),
  files('pack/assets.c', 'pack/choice.c', 'pack/command.c', 'pack/config.c', 'pack/cross.c',
    'pack/licences.c', 'pack/options.c', 'pack/portable.c', 'pack/resources.c', 'pack/shaders.c', 'pack/signs.c',
    'pack/stage.c', 'pack/windows_platform.c')]
if platform == 'linux'
  tools_pack_sources += files('pack/elf_edit_linux.c', 'pack/libraries_linux.c',
    'pack/platform_linux.c', 'pack/wasm.c', 'pack/web_extras.c', 'pack/web_link.c',
    'pack/web_page.c', 'pack/web_platform.c', 'serve/command_linux.c', 'serve/http_linux.c')
  tools_pack_sources += embed.process('../../../cross/web.ini')
endif

modules += {
  'name': 'tools',
  'sources': [tools_template, tools_licences, tools_pack_sources, files('plugin.c', 'quote.c',
    'disk.c', 'texts.c', 'new/command.c',
    'sim/casters.c', 'sim/chart.c', 'sim/command.c', 'sim/json.c', 'sim/meters.c', 'sim/names.c',
    'sim/needs.c', 'sim/plot.c', 'sim/rates.c', 'sim/run.c', 'sim/scenario.c', 'sim/stage.c',
    'sim/study.c', 'sim/summary.c', 'sim/timeline.c')],
  'dependencies': [dependency('libzip'), dependency('libcjson'), dl_dep, dev_common_dep,
    declare_dependency(include_directories: include_directories('.'))],
}

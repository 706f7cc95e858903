# Built into libtenon. The host knows no plugin by name: all that it starts with is here.

# The lowest layer of every game's config. Each plugin's descriptor has its own keys' defaults.
config:
  stock: [jobs, files, assets, import-image, import-sound, import-font, ecs, input, gameplay, scene,
          draw, sound, collision, ui, tilemap, save, replay, inspector, watch, crash, trace]
  # An interface tenon.NAME that is not listed comes from the stock plugin NAME.
  providers:
    tenon.window: window-glfw
    tenon.reflect: ecs
    tenon.snapshot: ecs
    tenon.states: gameplay
    tenon.abilities: gameplay
  renderer: [vulkan, opengl, software]
  audio: [openal, "null"]

# Laid over that in a browser.
web:
  providers:
    tenon.window: window-web
  renderer: [opengl, software]
  audio: [web, "null"]

# What a browser takes for a backend that a game's config names.
web_names: {window-glfw: window-web, render-vulkan: render-opengl, audio-openal: audio-web}

# Laid over those, and under the game's file, when the run is headless.
headless:
  providers:
    tenon.window: window-headless
  renderer: software

# Every backend is optional in a build. Where none of the choices above was built, these stand in.
stand_ins:
  tenon.window/1: window-headless
  tenon.render/1: render-null

# Keys that choose a provider: `renderer: vulkan` means `providers: {tenon.render: render-vulkan}`.
short_forms:
  renderer:
    interface: tenon.render/1
    prefix: render-
    flag: renderer NAME
    help: vulkan, opengl, software, null or a third party's; a list is tried in order
  audio:
    interface: tenon.audio/1
    prefix: audio-
    last_resort: "null"  # tried at start-up after any choice, even of one name
    flag: audio NAME
    help: openal, null or a third party's; a list is tried in order

# Keys that name native code or a file outside the game, or could keep it from starting. A menu or
# an input script is only data, and may be part of a save, so it cannot set these.
trusted_keys: [name, headless, frames, stock, plugins, without, plugin_path, plugin_copies, commands,
               watch, mounts, input, load, replay, save, record, report, trace, screenshot,
               log.file, sound.out, max_entities, no_build, net.host, net.join, net.spectate,
               net.relay, net.address, net.port, net.password, net.messages]

# The stock plugins that add subcommands to `tenon`. They are asked before any other.
commands: [tools, tenon-show]

# The subcommand that `tenon` runs on a game before it loads the game's plugins.
prepare: {plugin: watch, command: build}

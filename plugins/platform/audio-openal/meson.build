openal_dep = dependency('openal', required: get_option('openal'))
if not openal_dep.found()
  subdir_done()
endif

openal_sources = files('system_windows.c')
openal_deps = [openal_dep]
if platform == 'linux'
  openal_sources = files('pulse_linux.c', 'quiet_linux.c')
  # Only PulseAudio's headers, so that the plugin also loads where there is no PulseAudio.
  openal_deps += dependency('libpulse').partial_dependency(compile_args: true)
endif

modules += {
  'name': 'audio-openal',
  'sources': [openal_sources, files('device.c', 'output.c', 'plugin.c', 'queue.c')],
  'dependencies': openal_deps,
}

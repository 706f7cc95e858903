if platform == 'web'
  modules += {'name': 'audio-web', 'sources': files('plugin_web.c')}
endif

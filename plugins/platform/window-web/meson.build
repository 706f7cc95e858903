if platform == 'web'
  modules += {'name': 'window-web', 'sources': files('plugin_web.c'), 'dependencies': window_common_dep}
endif

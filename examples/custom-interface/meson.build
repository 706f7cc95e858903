foreach custom_plugin : ['weather', 'forecast']
  modules += {'name': custom_plugin, 'sources': files('src' / custom_plugin / custom_plugin + '.c'),
    'install': false}
endforeach

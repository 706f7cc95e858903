modules += {'name': 'jukebox', 'sources': files('src/jukebox.c'), 'install': false}

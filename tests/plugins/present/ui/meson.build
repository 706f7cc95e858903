suites += {'name': 'ui', 'sources': files('checks.c', 'guests.c', 'menus.c', 'slots.c', 'stage.c', 'still.c', 'themes.c', 'ui.c')}
fixtures += {'name': 'ui-guest', 'sources': files('guest.c')}

modules += {'name': 'arena', 'install': false, 'sources': files(
  'src/arena.c', 'src/book.c', 'src/enemies.c', 'src/feedback.c', 'src/hero.c', 'src/hits.c',
  'src/horde.c', 'src/life.c', 'src/party.c', 'src/spells.c', 'src/states.c',
  'src/trimmings.c', 'src/waves.c',
  'src/view/action_bar.c', 'src/view/actors.c', 'src/view/distance.c',
  'src/view/effects.c', 'src/view/hud.c', 'src/view/lobby.c',
  'src/view/options.c', 'src/view/overlays.c', 'src/view/paint.c')}

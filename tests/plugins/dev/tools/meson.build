suites += {'name': 'sim-model', 'sources': files('sim_model.c', 'sim_random.c')}
scripts += {'name': 'sim', 'file': files('sim.sh')}
scripts += {'name': 'sim-game', 'file': files('sim_game.sh')}

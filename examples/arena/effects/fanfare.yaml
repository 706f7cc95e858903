arena.life: {seconds: 0.1}
arena.bang: {clip: sound/wave.ogg}

arena.life: {seconds: 0.6}
arena.bang: {clip: sound/mend.ogg}
arena.sparks: {image: art/glow.png, count: 14, reach: 70, size: 24, color: "#70ff98", glows: true}

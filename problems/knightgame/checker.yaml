plugin: knightgame

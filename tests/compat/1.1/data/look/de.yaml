A: BB

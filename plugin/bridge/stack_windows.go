package bridge

// enlargeStack has nothing to do on Windows, where a program brings its own size.
func enlargeStack() {}

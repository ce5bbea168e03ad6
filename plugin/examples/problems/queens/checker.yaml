plugin: queens

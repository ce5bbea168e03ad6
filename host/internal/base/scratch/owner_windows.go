package scratch

// isOwnFolder is always true, since each user has a temporary folder of their own.
func isOwnFolder(string) bool { return true }

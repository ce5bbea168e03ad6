package rules

// linkedFours is skipLinked for four squares at a time. It stops before any four of which one would stop that.
//
//go:noescape
func linkedFours(row []int32, up2, up1, down1, down2 *int32) (passed int)

package plain

// parseFours is parseAlike for four numbers at a time. It stops before any four of which one is unlike.
// The text must hold a stride for each cell, and then the padding.
//
//go:noescape
func parseFours(text []byte, cells []int32, digits, stride int, gapBytes, gapMask uint32) (count int)

//go:build !amd64

package plain

func parseFours([]byte, []int32, int, int, uint32, uint32) (count int) { return 0 }

//go:build !amd64

package rules

func linkedFours([]int32, *int32, *int32, *int32, *int32) (passed int) { return 0 }

//go:build !linux

package dialogue

func activityOf(int, *wiring) activity { return unseen }

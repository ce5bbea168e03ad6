//go:build !linux

package bridge

import "context"

// Elsewhere a program's stack is mostly settled when it is linked.

func enlargeStack() {}

func watchStack(context.Context, int, context.CancelCauseFunc) {}

// Package problems holds the problem packages that come with arbiter.
package problems

//go:generate go run ./internal/generate

import (
	"embed"
	"io/fs"
)

//go:embed anytour checktour closedtour findtour knightgame knighttour
var bundled embed.FS

// FS has a folder for each bundled problem.
var FS fs.FS = bundled

// Command arbiter-checker-knighttour is the knight's-tour checker as a plugin of its own.
package main

import (
	"github.com/arbiter/arbiter/plugin/knighttour"
	"github.com/arbiter/arbiter/shared/checkerrpc"
)

func main() { checkerrpc.Serve(knighttour.New()) }

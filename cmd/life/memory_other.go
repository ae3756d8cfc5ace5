//go:build !linux

package main

import "math"

// addressRoom has no limit to tell: Windows has no ulimit, and macOS does not enforce it.
func addressRoom() int64 { return math.MaxInt64 }

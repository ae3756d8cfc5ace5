//go:build purego || !amd64

package tile

func prefetch(*tile, uintptr, uintptr) {}

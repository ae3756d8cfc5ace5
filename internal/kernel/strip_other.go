//go:build purego || !amd64

package kernel

// Like those of registers_other.go, these are never called.

func lifeShortBands(_, _ *uint64, _ int) (west, all, east uint64) { return }
func lifeTallBands(_, _ *uint64, _ int) (west, all, east uint64)  { return }

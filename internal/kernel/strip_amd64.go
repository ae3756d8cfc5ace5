//go:build !purego

package kernel

// Each is given the first row of its window, in the strip to write and in the
// western one to read. Its results have a bit for the halo's bands too.

//go:noescape
func lifeShortBands(out, in *uint64, generations int) (west, all, east uint64)

//go:noescape
func lifeTallBands(out, in *uint64, generations int) (west, all, east uint64)

//go:build !purego

package tile

// prefetch asks the CPU for the cache lines that a visit to t will read and
// write, given the offsets of those two cores in a tile. It is assembly because
// listing the addresses for offheap.PrefetchAll would cost more than it saves.
//
//go:noescape
func prefetch(t *tile, read, write uintptr)

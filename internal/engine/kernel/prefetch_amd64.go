//go:build !purego

package kernel

// prefetch asks the CPU for the cache lines that stepping a tile will read and write,
// given the offsets of those two cores in a pair. It is assembly because listing the
// addresses for offheap.PrefetchAll would cost more than it saves.
//
//go:noescape
func prefetch(around *Around, read, write uintptr)

//go:build !purego

package tile

// prefetch asks for the cells that a visit reads and writes, given the offsets
// of those cores in a tile. Listing them for memory.PrefetchAll costs more than it saves.
//
//go:noescape
func prefetch(t *tile, read, write uintptr)

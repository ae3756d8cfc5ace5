package kernel

import "unsafe"

// Tile sets out to the middle one of 3×3 cores, given in reading order, 1 to
// Halo generations later. It returns the tiles whose windows hold a cell that changed.
func (s *Stepper) Tile(out *Core, around *[9]*Core, generations int) Neighbors {
	if s.registers {
		tileInRegisters(out, around, generations, &s.diff, s.rule)
		return s.diff.neighbors()
	}
	s.around = *around // an indirect call would move the caller's array to the heap
	s.set.gather(s.window(), &s.around, 0)
	s.advance(generations, Halo, s.scratch)
	return s.scatter(s.window(), out, around[Self])
}

func (s *Stepper) scatter(w *Window, out, old *Core) Neighbors {
	return neighborsOf(s.set.scatter(w, out, old))
}

// Around is the 3×3 tiles around one, in reading order. Each has a pair of cores.
type Around [9]*[2]Core

const coreBytes = unsafe.Sizeof(Core{})

// firsts returns the first core of each pair.
func (a *Around) firsts() *[9]*Core { return (*[9]*Core)(unsafe.Pointer(a)) }

// coreAfter returns the core that lies so many bytes after another. For &pair[1] Go would
// check the pair for nil by reading through it, which would miss the cache for each neighbor.
func coreAfter(core *Core, bytes uintptr) *Core {
	return (*Core)(unsafe.Add(unsafe.Pointer(core), bytes))
}

// Cores sets cores to one core of each pair.
func (a *Around) Cores(cores *[9]*Core, which int) {
	for i, first := range a.firsts() {
		cores[i] = coreAfter(first, uintptr(which)*coreBytes)
	}
}

// Tiles is [Stepper.Tile] for many tiles, which is quicker. It reads the core from of each
// pair, writes the other core of each middle one, and stores Tile's results in changed.
func (s *Stepper) Tiles(tiles []*Around, from, generations int, changed []Neighbors) {
	if !s.registers {
		s.tilesInMemory(tiles, from, generations, changed)
		return
	}
	for len(tiles) > 0 {
		done := 1
		if len(tiles) >= maxLanes {
			done = maxLanes
			s.tilesInLanes(tiles, from, generations, changed)
		} else {
			var cores [9]*Core
			tiles[0].Cores(&cores, from)
			changed[0] = s.Tile(&tiles[0][Self][from^1], &cores, generations)
		}
		tiles, changed = tiles[done:], changed[done:]
	}
}

// prefetchAhead is how many tiles ahead cells are prefetched. Stepping that
// many should take as long as a fetch from another processor's cache.
const prefetchAhead = 2

func (s *Stepper) tilesInMemory(tiles []*Around, from, generations int, changed []Neighbors) {
	read, write := uintptr(from)*coreBytes, uintptr(from^1)*coreBytes
	load := func(i int, w *scratch) {
		s.set.gather(w.window(), tiles[i].firsts(), read)
		if i+prefetchAhead < len(tiles) {
			prefetch(tiles[i+prefetchAhead], read, write)
		}
	}
	s.advanceMany(len(tiles), generations, Halo, load, func(i int, w *scratch) {
		own := tiles[i].firsts()[Self]
		changed[i] = s.scatter(w.window(), coreAfter(own, write), coreAfter(own, read))
	})
}

// laneWindows holds a window in each lane: as it was gathered, and as it is stepped. A vector
// is then one row of eight windows, so each generation can leave out exactly the rows that
// have become invalid, and no row ever changes lanes.
type laneWindows [2][WindowSize][maxLanes]uint64

// tilesInLanes steps as many of the tiles as a vector has lanes.
func (s *Stepper) tilesInLanes(tiles []*Around, from, generations int, changed []Neighbors) {
	if s.inLanes == nil {
		s.inLanes = new(laneWindows)
	}
	type group = [maxLanes]*Around
	ahead := tiles[min(maxLanes, len(tiles)-maxLanes):]
	tilesInLanes(s.inLanes, (*group)(tiles), (*group)(ahead), uintptr(from)*coreBytes, generations, (*[maxLanes]Neighbors)(changed), s.rule)
}

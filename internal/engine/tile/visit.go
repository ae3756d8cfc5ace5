package tile

import (
	"unsafe"

	"github.com/boundless-life/life/internal/engine/kernel"
)

// Both values are estimates that affect only speed.
const (
	// batchSize is how many tiles are stepped before their neighbors are woken.
	batchSize = 32
	// prefetchAhead is how many tiles ahead cells are prefetched. Stepping that
	// many should take as long as a fetch from another processor's cache.
	prefetchAhead = 2
)

// stepAndWake is the ordinary visit. It steps a batch of tiles and only then
// wakes their neighbors, so that no mispredicted branch stands between one call
// of the kernel and the next.
func (e *Engine) stepAndWake(thread int, tiles []*tile) {
	w := e.workers[thread]
	var changed [batchSize]kernel.Neighbors
	for len(tiles) > 0 {
		batch := changed[:min(len(tiles), len(changed))]
		e.step(w.stepper, tiles, batch)
		for i, neighbors := range batch {
			w.wakeAround(tiles[i], neighbors)
		}
		tiles = tiles[len(batch):]
	}
}

// step computes the first len(changed) tiles. For each it stores the neighbors
// whose windows have changed. The tiles after those are only prefetched.
func (e *Engine) step(stepper *kernel.Stepper, tiles []*tile, changed []kernel.Neighbors) {
	current, stride := e.current&1, e.stride
	var c [9]*kernel.Core
	for i, t := range tiles[:len(changed)] {
		if i+prefetchAhead < len(tiles) {
			prefetch(tiles[i+prefetchAhead], uintptr(current)*coreBytes, uintptr(current^1)*coreBytes)
		}
		if t.onEdge() {
			changed[i] = e.stepOnEdge(stepper, t, current, stride)
			continue
		}
		// This is coresAround, unrolled by hand because the compiler unrolls no loop.
		core := func(i int) *kernel.Core { return t.around[i].core(current) }
		c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8] = core(0), core(1), core(2), core(3), core(4), core(5), core(6), core(7), core(8)
		changed[i] = stepper.Tile(t.core(current^1), &c, stride)
	}
}

// stepOne is step for a single tile. It reads the cores of the given index, and writes the tile's other.
func (s *store) stepOne(stepper *kernel.Stepper, t *tile, from, generations int) kernel.Neighbors {
	if t.onEdge() {
		return s.stepOnEdge(stepper, t, from, generations)
	}
	var around [9]*kernel.Core
	t.coresAround(&around, from)
	return stepper.Tile(t.core(from^1), &around, generations)
}

// coresAround sets cores to one core of each of the 3×3 tiles around t.
func (t *tile) coresAround(cores *[9]*kernel.Core, which int) {
	for i, neighbor := range &t.around {
		cores[i] = neighbor.core(which)
	}
}

const coreBytes = unsafe.Sizeof(kernel.Core{})

// core returns &t.cores[which]. For that expression Go checks t for nil by
// reading through it, which would miss the cache for each neighbor.
func (t *tile) core(which int) *kernel.Core {
	return (*kernel.Core)(unsafe.Add(unsafe.Pointer(t), uintptr(which)*coreBytes))
}

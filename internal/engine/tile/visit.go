package tile

import (
	"unsafe"

	"github.com/boundless-life/life/internal/engine/kernel"
)

// batchSize is how many tiles are stepped before their neighbors are woken. It is an
// estimate that affects only speed.
const batchSize = 128

// stepAndWake is the ordinary visit. It steps a batch of tiles and only then
// wakes their neighbors, so that no mispredicted branch stands between one call
// of the kernel and the next.
func (e *Engine) stepAndWake(thread int, tiles []*tile) {
	w := e.workers[thread]
	var batch [batchSize]*kernel.Around
	var changed [batchSize]kernel.Neighbors
	for len(tiles) > 0 {
		n := 0
		for ; n < batchSize && len(tiles) > 0; tiles = tiles[1:] {
			t := tiles[0]
			if e.grid != nil && t.onEdge() { // on the plane, the tile need not be fetched yet
				w.wakeAround(t, e.stepOnEdge(w, t, e.current, e.stride))
			} else {
				batch[n] = t.pairsAround()
				n++
			}
		}
		w.stepper.TilesOfPlanes(batch[:n], uintptr(tileBytes), e.current, e.odd, e.stride, changed[:n])
		for i, around := range batch[:n] {
			w.wakeAround(tileOf(around[kernel.Self]), changed[i])
		}
	}
}

// pairsAround returns the links of t as links to pairs of cores, which a tile begins with.
// It avoids &t.around, for which Go would check t for nil by reading it, and miss the cache.
func (t *tile) pairsAround() *kernel.Around {
	return (*kernel.Around)(unsafe.Add(unsafe.Pointer(t), unsafe.Offsetof(t.around)))
}

// tileOf returns the tile that begins with a pair of cores.
func tileOf(pair *[2]kernel.Core) *tile { return (*tile)(unsafe.Pointer(pair)) }

// stepOne steps a single tile in a plain rule. It reads the cores of the given index, and writes the tile's other.
func (e *Engine) stepOne(w *worker, t *tile, from, generations int) kernel.Neighbors {
	if t.onEdge() {
		return e.stepOnEdge(w, t, from, generations)
	}
	var around [9]*kernel.Core
	t.coresAround(&around, from)
	return w.stepper.Tile(t.core(from^1), &around, generations)
}

// coresAround sets cores to one core of each of the 3×3 tiles around t.
func (t *tile) coresAround(cores *[9]*kernel.Core, which int) { t.pairsAround().Cores(cores, which) }

func (t *tile) core(which int) *kernel.Core { return &t.cores[which] }

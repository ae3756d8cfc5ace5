package tile

import (
	"unsafe"

	"github.com/boundless-life/life/internal/engine/kernel"
)

// visit steps a few tiles and only then wakes for them, so that no guessed
// branch stands between one call of the kernel and the next.
func (w *worker) visit(tiles []*tile, current, stride int) {
	var changed [32]kernel.Neighbors
	for len(tiles) > 0 {
		batch := changed[:min(len(tiles), len(changed))]
		w.step(tiles, batch, current&1, stride)
		woken := w.woken
		for i, whom := range batch {
			t := tiles[i]
			w.extend(t, whom)
			for _, number := range &t.numbers {
				woken[number/64] |= uint64(whom&1) << (number % 64)
				whom >>= 1
			}
		}
		tiles = tiles[len(batch):]
	}
}

// step computes the first of the tiles, one for each element of changed.
func (w *worker) step(tiles []*tile, changed []kernel.Neighbors, current, stride int) {
	const ahead = 2 // tiles, to cover a fetch from another processor's cache
	var c [9]*kernel.Core
	for i, t := range tiles[:len(changed)] {
		if i+ahead < len(tiles) {
			prefetch(tiles[i+ahead], uintptr(current)*coreBytes, uintptr(current^1)*coreBytes)
		}
		core := func(i int) *kernel.Core { return t.around[i].core(current) }
		c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8] = core(0), core(1), core(2), core(3), core(4), core(5), core(6), core(7), core(8)
		changed[i] = w.stepper.Tile(t.core(current^1), &c, stride)
	}
}

const coreBytes = unsafe.Sizeof(kernel.Core{})

// core is &t.cores[which], for which Go would test t by reading through it, and miss the cache.
func (t *tile) core(which int) *kernel.Core {
	return (*kernel.Core)(unsafe.Add(unsafe.Pointer(t), uintptr(which)*coreBytes))
}

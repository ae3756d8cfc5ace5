package tile

import (
	"math/bits"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/engine/pool"
)

// sweepEvery is the rounds between two sweeps for empty tiles. Keeping them a
// while saves making them again and again beside a lively edge.
const sweepEvery = 64

// worker is what one thread writes during a round.
type worker struct {
	stepper  *kernel.Stepper
	woken    []uint64 // a bit for each tile number
	frontier []call   // changes that reach tiles that do not exist
	_        pool.Gap
}

// call is a tile's wish to wake some of those around it.
type call struct {
	from *tile
	whom kernel.Neighbors
}

// prepare makes the tiles that a round needs, and lists those to visit. If
// memory runs out, no cell has changed and it can be called again.
func (e *Engine) prepare(stride int, made int64) error {
	// A sweep looks at every tile, so it waits longer while few are awake or new.
	e.rounds++
	sweeping := e.rounds >= sweepEvery && (e.rounds*(len(e.visits)+1) >= sweepEvery/2*e.Tiles() || e.Tiles() > e.swept+e.swept/4)
	if sweeping && e.escaping {
		e.releaseGliders(made)
	}
	if stride != e.stride {
		e.wakeAll()
		e.stride = stride
	}
	for _, w := range e.workers {
		for _, c := range w.frontier {
			for whom := c.whom; whom != 0; whom &= whom - 1 {
				t, err := e.beside(c.from, bits.TrailingZeros32(uint32(whom)))
				if err != nil {
					return err
				}
				e.wake(t)
			}
		}
		w.frontier = w.frontier[:0]
	}
	woken := e.collectWoken()
	if sweeping {
		e.sweep(woken)
	}
	e.visits = e.visits[:0]
	for i, word := range woken {
		for ; word != 0; word &= word - 1 {
			e.visits = append(e.visits, e.byNumber[i*64+bits.TrailingZeros64(word)])
		}
	}
	clear(woken)
	return nil
}

func (e *Engine) wake(t *tile) {
	w := e.workers[0]
	w.fit(len(e.byNumber))
	w.woken[t.number()/64] |= 1 << (t.number() % 64)
}

func (e *Engine) wakeAll() {
	for t := range e.all {
		e.wake(t)
		if t.missing != 0 {
			e.workers[0].extend(t, kernel.Reach(&t.cores[e.current]))
		}
	}
}

// fit makes room for a bit for each of so many tiles.
func (w *worker) fit(tiles int) {
	for len(w.woken)*64 <= tiles {
		w.woken = append(w.woken, 0)
	}
}

// collectWoken moves every worker's bits to the first's, and returns those.
func (e *Engine) collectWoken() []uint64 {
	e.workers[0].fit(len(e.byNumber))
	woken := e.workers[0].woken
	for _, w := range e.workers[1:] {
		w.fit(len(e.byNumber))
		for i, word := range w.woken {
			if word != 0 {
				woken[i] |= word
				w.woken[i] = 0
			}
		}
	}
	woken[0] &^= 1 // the void
	return woken
}

// sweep removes the tiles that are asleep and empty.
func (e *Engine) sweep(woken []uint64) {
	e.rounds = 0
	for t := range e.all {
		if woken[t.number()/64]>>(t.number()%64)&1 == 0 && t.cores[0] == (kernel.Core{}) {
			e.remove(t)
		}
	}
	e.swept = e.Tiles()
}

func (e *Engine) round(left int64) {
	if e.threads > 1 && len(e.visits) >= shareFrom {
		e.share(left)
	} else {
		e.workers[0].visit(e.visits, e.current, e.stride)
	}
	e.current ^= 1
}

// extend notes which of the given neighbors must be made.
func (w *worker) extend(t *tile, whom kernel.Neighbors) {
	if whom &= t.missing; whom != 0 {
		w.frontier = append(w.frontier, call{t, whom})
	}
}

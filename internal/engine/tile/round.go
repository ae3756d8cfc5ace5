package tile

import (
	"math/bits"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/engine/pool"
)

// sweepEvery is the fewest rounds between two sweeps for empty tiles. Keeping
// empty tiles for a while avoids making them again and again beside an active
// edge. The value is an estimate that affects only speed and memory.
const sweepEvery = 64

// worker is what one thread writes during a round.
type worker struct {
	stepper  *kernel.Stepper
	windows  windows
	woken    []uint64      // a bit for each tile number
	requests []wakeRequest // left for the next prepare
	_        pool.Padding
}

// wakeRequest asks to wake neighbors of a tile that may not exist yet. Threads
// may not change the store during a round, so the tiles are made after it.
type wakeRequest struct {
	from      *tile
	neighbors kernel.Neighbors
}

// prepare makes the tiles that a round needs, and lists those to visit. made is
// the generations that the current call has made so far. If memory runs out, no
// cell has changed and prepare can be called again.
func (e *Engine) prepare(stride int, made int64) error {
	e.rounds++
	if e.sweepIsDue() {
		if e.escaping {
			e.releaseGliders(made)
		}
		if err := e.grantRequests(); err != nil {
			return err
		}
		e.sweep(e.collectWoken())
	}
	// After an odd number of generations, a rule that strobes goes on with its other table.
	if stride != e.stride || e.strobes && stride%2 != 0 {
		e.wakeAll()
		e.stride = stride
	}
	if err := e.grantRequests(); err != nil {
		return err
	}
	woken := e.collectWoken()
	e.visits = e.visits[:0]
	for i, word := range woken {
		for ; word != 0; word &= word - 1 {
			e.visits = append(e.visits, e.byNumber[i*64+bits.TrailingZeros64(word)])
		}
	}
	clear(woken)
	return nil
}

// round makes the visits that prepare has listed, given the generations that
// the caller still has to make.
func (e *Engine) round(generationsLeft int64) {
	if e.worthSharing(generationsLeft) {
		e.visitInParallel()
	} else {
		e.visit(0, e.visits)
	}
	e.current ^= 1
}

// undoRound goes back to just before the last round, which must then be made again.
func (e *Engine) undoRound() {
	e.current ^= 1
	e.forgetWakes()
}

func (e *Engine) forgetWakes() {
	for _, w := range e.workers {
		clear(w.woken)
		w.requests = w.requests[:0]
	}
}

// wakeAround wakes some of a tile's neighbors, between rounds.
func (e *Engine) wakeAround(t *tile, neighbors kernel.Neighbors) {
	e.workers[0].fit(len(e.byNumber))
	e.workers[0].wakeAround(t, neighbors)
}

// wakeAround wakes some of a tile's neighbors. It has no branch for each, since
// the processor could not predict one. A missing neighbor sets the sentinel's bit.
func (w *worker) wakeAround(t *tile, neighbors kernel.Neighbors) {
	w.request(t, neighbors)
	woken := w.woken
	for i := 0; i < len(t.numbers); i += 3 {
		a, b, c := t.numbers[i], t.numbers[i+1], t.numbers[i+2]
		west, middle, east := uint64(neighbors&1)<<(a%64), uint64(neighbors>>1&1)<<(b%64), uint64(neighbors>>2&1)<<(c%64)
		neighbors >>= 3
		// Tiles side by side mostly share a word, and three updates of it would wait for each other.
		if (a^b)|(b^c) < 64 {
			woken[b/64] |= west | middle | east
			continue
		}
		woken[a/64] |= west
		woken[b/64] |= middle
		woken[c/64] |= east
	}
}

// request notes which of the given neighbors must be made.
func (w *worker) request(t *tile, neighbors kernel.Neighbors) {
	if missing := neighbors & t.missing; missing != 0 {
		w.requests = append(w.requests, wakeRequest{t, missing})
	}
}

func (e *Engine) wake(t *tile) {
	w := e.workers[0]
	w.fit(len(e.byNumber))
	w.woken[t.number()/64] |= 1 << (t.number() % 64)
}

// wakeAll wakes every tile, and requests each missing one whose window has a live cell.
func (e *Engine) wakeAll() {
	for t := range e.all {
		e.wake(t)
		if t.missing != 0 {
			e.workers[0].request(t, kernel.Reach(&t.cores[e.current]))
		}
	}
}

// grantRequests makes and wakes the tiles that the workers have asked for.
func (e *Engine) grantRequests() error {
	for _, w := range e.workers {
		for _, request := range w.requests {
			if err := e.grant(request); err != nil {
				return err
			}
		}
		w.requests = w.requests[:0]
	}
	return nil
}

func (e *Engine) grant(request wakeRequest) error {
	for left := request.neighbors &^ acrossEdge; left != 0; left &= left - 1 {
		t, err := e.beside(request.from, bits.TrailingZeros32(uint32(left)))
		if err != nil {
			return err
		}
		e.wake(t)
	}
	if request.neighbors&acrossEdge != 0 {
		for _, p := range e.edges.of(request.from).across {
			t, err := e.at(p)
			if err != nil {
				return err
			}
			e.wake(t)
		}
	}
	return nil
}

// fit makes room in w.woken for so many tiles.
func (w *worker) fit(tiles int) {
	for len(w.woken)*64 <= tiles {
		w.woken = append(w.woken, 0)
	}
}

// collectWoken moves the bits of all workers to the first worker, and returns them.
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
	woken[0] &^= 1 // the sentinel is never visited
	return woken
}

// sweepIsDue reports whether to sweep before this round. A sweep looks at every
// tile, so it waits until the visits since the last one far outnumber the tiles.
// It comes sooner if the tiles have grown by a quarter, or else many ships in a
// sleeping pattern would leave long trails of empty tiles.
func (e *Engine) sweepIsDue() bool {
	if e.rounds < sweepEvery {
		return false
	}
	amortized := e.rounds*(len(e.visits)+1) >= sweepEvery/2*e.Tiles()
	grown := e.Tiles() > e.tilesAfterSweep+e.tilesAfterSweep/4
	return amortized || grown
}

// sweep removes the tiles that are asleep and empty.
func (e *Engine) sweep(woken []uint64) {
	for t := range e.all {
		asleep := woken[t.number()/64]>>(t.number()%64)&1 == 0
		if asleep && e.isEmpty(t) {
			e.remove(t)
		}
	}
	e.rounds = 0
	e.tilesAfterSweep = e.Tiles()
}

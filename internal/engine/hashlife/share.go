package hashlife

import (
	"cmp"
	"errors"
	"sync/atomic"

	"github.com/boundless-life/life/internal/engine/pool"
)

const (
	// nodesPerPoll is the work between two looks at the context.
	nodesPerPoll = 512
	// hireAfter is the work, in nodes, that pays for starting the helpers.
	hireAfter = 4096
	// Below a mean batch of hireWidth, each node waits for the last, and a second
	// thread only adds the time to fetch it from another cache.
	hireWidth = 10
	// worthSharing is the least work, in nodes, to pass to another core.
	worthSharing = 16
	// memoryEach is the least of the cap for each thread, so that its slack is small beside the nodes.
	memoryEach = 512 << 10
)

// team is the threads of a jump. The first worker is the caller's goroutine.
type team struct {
	threads int
	workers []*worker
	crew    *pool.Crew
	shared  bool // helpers are running
	top     int  // the root's level
	stopped atomic.Pointer[error]
	_       pool.Gap
	idle    atomic.Int32 // threads that are looking for work
	_       pool.Gap
}

// stop makes every thread return. The first cause stands.
func (t *team) stop(cause error) { t.stopped.CompareAndSwap(nil, &cause) }

func (t *team) running() bool { return t.stopped.Load() == nil }

// fill, swap and set spare a lone thread the cost of atomic writes. The caller
// has just read 0 from the slot, or old from the word.
func (t *team) fill(slot *uint32, value uint32) bool {
	if t.shared {
		return atomic.CompareAndSwapUint32(slot, 0, value)
	}
	*slot = value
	return true
}

func (t *team) swap(word *uint64, old, value uint64) bool {
	if t.shared {
		return atomic.CompareAndSwapUint64(word, old, value)
	}
	*word = value
	return true
}

func (t *team) set(word *uint64, value uint64) {
	if t.shared {
		atomic.StoreUint64(word, value)
	} else {
		*word = value
	}
}

// outcomeOf computes the root, unless the jump is stopped. No helper outlives it.
func (e *Engine) outcomeOf(level int, root id) id {
	var outcome [1]id
	returned := false
	defer func() {
		if !returned { // progress has panicked, and Close is about to unmap what the helpers read
			e.stop(errAbandoned)
		}
		if e.shared {
			e.crew.Dismiss()
		}
		if e.shared = false; !returned {
			e.unwind()
		}
	}()
	e.top = level
	e.fitFrames()
	e.workers[0].begin()
	e.workers[0].resolve(level, []id{root}, outcome[:])
	returned = true
	return outcome[0]
}

var errAbandoned = errors.New("the jump is abandoned")

func (w *worker) begin() {
	if missing := w.e.top + 1 - len(w.frames); missing > 0 {
		w.frames = append(w.frames, make([]frame, missing)...)
	}
	w.computed, w.judged, w.batches, w.nextPoll = 0, 0, 0, nodesPerPoll
}

// affordable returns how many threads the memory has room for. Each takes
// records in runs and pins nodes of its own.
func (e *Engine) affordable() int {
	return int(min(int64(e.threads), max(e.memory/memoryEach, 1)))
}

func (e *Engine) hire() {
	for len(e.workers) < e.affordable() {
		e.workers = append(e.workers, e.newWorker(e.workers[0].stepper.Clone()))
	}
	for _, w := range e.workers[1:] {
		w.begin()
	}
	e.shared = true
	e.crew = pool.Start(len(e.workers)-1, func(helper int) bool { return e.workers[helper].help(e.top) })
}

// poll is where the first worker attends to the world outside.
func (w *worker) poll() {
	e := w.e
	if w.nextPoll = w.computed + nodesPerPoll; w != e.workers[0] {
		return
	}
	if err := cmp.Or(e.ctx.Err(), e.progress(w.done())); err != nil {
		e.stop(err)
	}
	if e.shared {
		e.crew.Wake()
	} else if nodes := w.computed - w.judged; nodes >= hireAfter && e.affordable() > 1 {
		if nodes >= hireWidth*w.batches {
			e.hire()
		}
		w.judged, w.batches = w.computed, 0
	}
}

// done estimates the share of the jump that is made, from how far each level has got.
func (w *worker) done() float64 {
	done, weight := 0.0, 1.0
	for level := w.e.top; level > kernelLevel && weight > 1e-6; level-- {
		f := &w.frames[level]
		if len(f.claims) == 0 || len(f.batch) == 0 {
			break
		}
		done += weight * float64(f.taken) / float64(len(f.claims))
		weight *= float64(min(len(f.batch), len(f.claims)-f.taken)) / float64(len(f.claims))
		if w.e.step >= level-2 {
			if weight /= 2; len(f.parts) > 9*len(f.batch) {
				done += weight
			}
		}
	}
	return done
}

// computeClaims computes the frame's claims, or what other threads leave of them.
//
// A batch of half the size takes well over half the time, so claims that fit in
// one are divided only for a thread that has nothing else to do.
func (w *worker) computeClaims(level int) bool {
	e, f := w.e, &w.frames[level]
	piece := e.width
	if worth := int(f.weight*float32(len(f.claims))) / worthSharing; e.shared && worth > 1 {
		parts := min(1+int(e.idle.Load()), worth)
		piece = min(piece, (len(f.claims)+parts-1)/parts)
	}
	if e.threads == 1 || len(f.claims) <= piece {
		for f.taken = 0; f.taken < len(f.claims); f.taken += piece {
			if !w.compute(level, f.claims[f.taken:min(f.taken+piece, len(f.claims))]) {
				return false
			}
		}
		return true
	}
	// As many pieces as are needed, all of one size.
	pieces := (len(f.claims) + piece - 1) / piece
	f.piece = (len(f.claims) + pieces - 1) / pieces
	f.offer.Offer(1, pieces)
	for next, end := 0, 1; next < end; next, end = f.offer.Take(1, 1, 1) {
		if f.taken = next * f.piece; !w.compute(level, f.claimsOf(next)) {
			return false
		}
	}
	return true
}

func (f *frame) claimsOf(piece int) []id {
	return f.claims[piece*f.piece : min((piece+1)*f.piece, len(f.claims))]
}

// help computes one batch of another thread's claims, of the highest level
// that is on offer up to the one given. It reports whether there was one.
func (w *worker) help(highest int) bool {
	e := w.e
	for level := highest; level >= kernelLevel && e.running(); level-- {
		for _, owner := range e.workers {
			f := &owner.frames[level]
			if piece, end := f.offer.Take(1, 1, 1); piece < end {
				w.setIdle(false)
				w.compute(level, f.claimsOf(piece))
				return true
			}
		}
	}
	w.setIdle(true)
	return false
}

func (w *worker) setIdle(idle bool) {
	if idle != w.idle {
		w.idle = idle
		w.e.idle.Add(int32(2*b2i(idle) - 1))
	}
}

// await returns the outcome of a node that another thread is computing, or
// claimed if the jump is stopped.
func (w *worker) await(level int, node id) uint64 {
	const looks = 16 // at the node, for each at what is on offer
	for polls := 0; ; polls++ {
		outcome := atomic.LoadUint64(&w.e.branch(node).outcome)
		if outcome != claimed || !w.e.running() {
			w.setIdle(false)
			return outcome
		}
		if polls%looks == 0 && w.help(level) {
			polls = -1
		} else if pool.Pause(polls); polls%(1024*looks) == 1024*looks-1 {
			w.poll()
		}
	}
}

// unwind withdraws the claims of a stopped jump. It returns the nodes whose
// outcomes lead back to where each thread was.
func (e *Engine) unwind() (pinned []id) {
	for _, w := range e.workers {
		for level := range w.frames {
			f := &w.frames[level]
			for _, node := range f.claims {
				if b := e.branch(node); b.outcome == claimed {
					b.outcome = 0
				}
			}
			pinned = append(pinned, f.parts...)
			f.offer.Offer(0, 0)
			f.claims, f.batch, f.parts = f.claims[:0], f.batch[:0], f.parts[:0]
		}
	}
	return pinned
}

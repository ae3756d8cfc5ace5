package hashlife

import (
	"cmp"
	"errors"
	"sync/atomic"

	"github.com/boundless-life/life/internal/engine/pool"
)

const (
	// nodesPerPoll is the work between two checks of the context: four full batches.
	nodesPerPoll = 512
	// startHelpersAfter is the nodes that a jump computes alone, so that a short jump
	// does not pay for starting goroutines. It and the next two are tuned by hand.
	startHelpersAfter = 4096
	// If the mean batch is below narrowestShared, each node depends on the one before,
	// and a second thread only adds the time to fetch that from another core's cache.
	narrowestShared = 10
	// minSharedWork is the least work, in nodes, that is worth passing to another core.
	minSharedWork = 16
	// memoryPerThread is the least of the cap for each thread. The unused records that
	// a thread holds (see slack) are then under a tenth of it.
	memoryPerThread = 512 << 10
)

// workerSet is the threads of a jump. The first worker is the caller's goroutine.
type workerSet struct {
	threads int
	workers []*worker
	helpers *pool.Pool
	shared  bool  // helpers are running
	top     int   // the root's level
	earlier int64 // the nodes computed before each worker's last begin
	stopped atomic.Pointer[error]
	_       pool.Padding
	idle    atomic.Int32 // threads that are looking for work
	_       pool.Padding
}

// stop makes every thread return. The first cause stands.
func (s *workerSet) stop(cause error) { s.stopped.CompareAndSwap(nil, &cause) }

func (s *workerSet) running() bool { return s.stopped.Load() == nil }

// fill, swap and set write atomically only while helpers are running, which spares
// a lone thread the cost. The caller has just read 0 from the slot, or old from the word.
func (s *workerSet) fill(slot *uint32, value uint32) bool {
	if s.shared {
		return atomic.CompareAndSwapUint32(slot, 0, value)
	}
	*slot = value
	return true
}

func (s *workerSet) swap(word *uint64, old, value uint64) bool {
	if s.shared {
		return atomic.CompareAndSwapUint64(word, old, value)
	}
	*word = value
	return true
}

func (s *workerSet) set(word *uint64, value uint64) {
	if s.shared {
		atomic.StoreUint64(word, value)
	} else {
		*word = value
	}
}

// resultOf computes the result of the root, and the union of its layers, unless
// the jump is stopped. No helper outlives the call.
func (e *Engine) resultOf(level int, root id) (square, cells id) {
	var result [1]id
	returned := false
	defer func() {
		if !returned { // progress has panicked, and Close is about to unmap what the helpers read
			e.stop(errAbandoned)
		}
		if e.shared {
			e.helpers.Stop()
		}
		e.shared = false
		if !returned {
			e.unwind()
		}
	}()
	e.top = level
	e.fitFrames()
	w := e.workers[0]
	w.begin()
	w.resolve(level, []id{root}, result[:])
	cells = w.union(e.layersOf(result[0]), map[layers]id{})
	returned = true
	return result[0], cells
}

var errAbandoned = errors.New("the jump is abandoned")

// begin readies the worker for an attempt at a jump.
func (w *worker) begin() {
	if missing := w.e.top + 1 - len(w.frames); missing > 0 {
		w.frames = append(w.frames, make([]frame, missing)...)
	}
	w.e.earlier += int64(w.computed)
	w.computed, w.lastChecked, w.batches = 0, 0, 0
	w.nextPoll = nodesPerPoll
}

// Computed returns how many results the engine has computed in all, which is a measure
// of its work. No jump may be under way.
func (e *Engine) Computed() int64 {
	computed := e.earlier
	for _, w := range e.workers {
		computed += int64(w.computed)
	}
	return computed
}

// maxWorkers returns how many threads the memory has room for. Each thread takes
// records in ranges and pins nodes of its own.
func (e *Engine) maxWorkers() int {
	return int(min(int64(e.threads), max(e.memory/memoryPerThread, 1)))
}

func (e *Engine) startHelpers() {
	for len(e.workers) < e.maxWorkers() {
		e.workers = append(e.workers, e.newWorker(e.workers[0].stepper.Clone()))
	}
	for _, w := range e.workers[1:] {
		w.begin()
	}
	e.shared = true
	e.helpers = pool.Start(len(e.workers)-1, func(helper int) bool { return e.workers[helper].help(e.top) })
}

// count records work on so many nodes, and polls when that is due.
func (w *worker) count(nodes int) {
	w.computed += nodes
	if w.computed >= w.nextPoll {
		w.poll()
	}
}

// poll checks the context, reports progress, and starts or wakes the helpers. Only
// the first worker does these, since it runs on the caller's goroutine.
func (w *worker) poll() {
	e := w.e
	w.nextPoll = w.computed + nodesPerPoll
	if w != e.workers[0] {
		return
	}
	if err := cmp.Or(e.ctx.Err(), e.progress(w.done())); err != nil {
		e.stop(err)
	}
	if e.shared {
		e.helpers.Wake()
	} else if nodes := w.computed - w.lastChecked; nodes >= startHelpersAfter && e.maxWorkers() > 1 {
		if nodes >= narrowestShared*w.batches {
			e.startHelpers()
		}
		w.lastChecked = w.computed
		w.batches = 0
	}
}

// done estimates the fraction of the jump that is made, from how far each level has
// got. It leaves out the levels that stand for under a millionth of the jump.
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
			weight /= 2
			if len(f.parts) > 9*len(f.batch) { // the batch is in the second half of its generations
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
	e := w.e
	f := &w.frames[level]
	piece := e.width
	if worth := int(f.weight*float32(len(f.claims))) / minSharedWork; e.shared && worth > 1 {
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
	// The claims are cut into equal pieces. This worker starts on the first and offers the rest.
	pieces := (len(f.claims) + piece - 1) / piece
	f.piece = (len(f.claims) + pieces - 1) / pieces
	f.offer.Offer(1, pieces)
	for next, end := 0, 1; next < end; next, end = f.offer.Take(1, 1, 1) {
		f.taken = next * f.piece
		if !w.compute(level, f.claimsOf(next)) {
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

// await returns the result of a node that another thread is computing, or
// claimed if the jump is stopped.
func (w *worker) await(level int, node id) uint64 {
	// Searching every frame for work costs much more than reading the node, so it is done less often.
	const (
		readsPerSearch = 16
		readsPerPoll   = readsPerSearch * pool.PollsPerYield
	)
	for polls := 0; ; polls++ {
		result := atomic.LoadUint64(&w.e.branch(node).result)
		if result != claimed || !w.e.running() {
			w.setIdle(false)
			return result
		}
		if polls%readsPerSearch == 0 && w.help(level) {
			polls = -1
			continue
		}
		pool.Pause(polls)
		if polls%readsPerPoll == readsPerPoll-1 {
			w.poll()
		}
	}
}

// unwind withdraws the claims of a stopped jump. It returns the nodes whose
// results lead back to where each thread was.
func (e *Engine) unwind() (pinned []id) {
	for _, w := range e.workers {
		for level := range w.frames {
			f := &w.frames[level]
			for _, node := range f.claims {
				if b := e.branch(node); b.result == claimed {
					b.result = 0
				}
			}
			pinned = append(pinned, f.parts...)
			f.offer.Offer(0, 0)
			f.claims, f.batch, f.parts = f.claims[:0], f.batch[:0], f.parts[:0]
		}
	}
	return pinned
}

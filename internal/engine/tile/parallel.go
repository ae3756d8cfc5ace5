package tile

import (
	"sync/atomic"

	"github.com/boundless-life/life/internal/engine/pool"
)

// These thresholds are estimates that affect only speed.
const (
	// visitsPerThread is the fewest visits in a round that justify one more
	// thread. With fewer, moving tiles between caches costs more than it gains.
	visitsPerThread = 96
	// minPoolWork is the work ahead, in tiles times generations, that pays for
	// starting goroutines. It keeps a caller that asks for one generation at a
	// time from starting them for each.
	minPoolWork = 1 << 14
	// A thread takes between minPiece and maxPiece visits at a time: enough to
	// pay for the atomic operation, and few enough that the threads finish together.
	minPiece, maxPiece = 4, 64
)

// parallel shares a round among threads. Each thread is offered one span of the
// visits, which holds nearly the same tiles as in the last round, so they are
// still in its cache. A thread that finishes its span takes from the others.
type parallel struct {
	threads    int
	pool       *pool.Pool // running only during a call that advances
	spans      []pool.Span
	unfinished atomic.Int64 // visits of this round
}

// usefulThreads returns how many threads the prepared round can keep busy.
func (e *Engine) usefulThreads() int { return max(1, min(e.threads, 1+len(e.visits)/visitsPerThread)) }

// worthSharing reports whether the prepared round should use several threads,
// given the generations that the caller still has to make.
func (e *Engine) worthSharing(generationsLeft int64) bool {
	if e.threads <= 1 || len(e.visits) < visitsPerThread {
		return false
	}
	return e.pool != nil || int64(len(e.visits))*min(generationsLeft, minPoolWork) >= minPoolWork
}

// visitInParallel makes the visits of a round on the pool's threads and this one.
func (e *Engine) visitInParallel() {
	if e.pool == nil {
		e.startPool(e.usefulThreads())
	}
	e.unfinished.Store(int64(len(e.visits)))
	for i := range e.spans {
		e.spans[i].Offer(len(e.visits)*i/len(e.spans), len(e.visits)*(i+1)/len(e.spans))
	}
	e.pool.Wake()
	e.work(0)
	for polls := 0; e.unfinished.Load() > 0; polls++ {
		pool.Pause(polls)
	}
}

func (e *Engine) startPool(threads int) {
	for len(e.workers) < threads {
		w := &worker{stepper: e.workers[0].stepper.Clone()}
		w.fit(len(e.byNumber))
		e.workers = append(e.workers, w)
	}
	if len(e.spans) != threads {
		e.spans = make([]pool.Span, threads)
	}
	e.pool = pool.Start(threads-1, e.work)
}

func (e *Engine) stopPool() {
	if e.pool != nil {
		e.pool.Stop()
	}
	e.pool = nil
}

// work makes the visits that are on offer, and reports whether there were any.
// The pool may call it at any time, even between rounds. That is safe because
// a thread reads the rest of the engine only while it holds unfinished visits,
// and the round cannot end until those are counted as done.
func (e *Engine) work(thread int) bool {
	done := 0
	for i := range e.spans {
		span := &e.spans[(thread+i)%len(e.spans)]
		for {
			from, to := span.Take(2, minPiece, maxPiece) // half of what is left
			if from == to {
				break
			}
			e.visit(thread, e.visits[from:to])
			done += to - from
		}
	}
	if done > 0 {
		e.unfinished.Add(int64(-done))
	}
	return done > 0
}

package tile

import (
	"sync/atomic"

	"github.com/boundless-life/life/internal/engine/pool"
)

const (
	// Below shareFrom visits a round, a second thread gains less than it costs
	// to pass tiles between caches. Each further thread needs as many again.
	shareFrom = 96
	// hireFor is the work ahead, in generations of a tile, that pays for starting the helpers.
	hireFor = 1 << 14
	// The visits that a thread takes at a time.
	leastPiece, mostPiece = 4, 64
)

// team shares a round among threads. Each has a span of the visits, much the
// same tiles as last round, and turns to the others' when its own is done.
type team struct {
	threads    int
	crew       *pool.Crew // only during Advance
	spans      []pool.Span
	unfinished atomic.Int64
}

// share makes a round, with so many generations left to make in this call.
func (e *Engine) share(left int64) {
	if e.crew == nil {
		if int64(len(e.visits))*min(left, hireFor) < hireFor {
			e.workers[0].visit(e.visits, e.current, e.stride)
			return
		}
		e.hire(min(e.threads, 1+len(e.visits)/shareFrom))
	}
	e.unfinished.Store(int64(len(e.visits)))
	for i := range e.spans {
		e.spans[i].Offer(len(e.visits)*i/len(e.spans), len(e.visits)*(i+1)/len(e.spans))
	}
	e.crew.Wake()
	e.work(0)
	for polls := 0; e.unfinished.Load() > 0; polls++ {
		pool.Pause(polls)
	}
}

func (e *Engine) hire(threads int) {
	for len(e.workers) < threads {
		w := &worker{stepper: e.workers[0].stepper.Clone()}
		w.fit(len(e.byNumber))
		e.workers = append(e.workers, w)
	}
	if len(e.spans) != threads {
		e.spans = make([]pool.Span, threads)
	}
	e.crew = pool.Start(threads-1, e.work)
}

func (e *Engine) dismiss() {
	if e.crew != nil {
		e.crew.Dismiss()
	}
	e.crew = nil
}

// work visits what is on offer. A helper may call it at any time: the rest of
// the engine is read only while it holds a piece, which keeps the round open.
func (e *Engine) work(thread int) bool {
	done := 0
	for i := range e.spans {
		span := &e.spans[(thread+i)%len(e.spans)]
		for {
			from, to := span.Take(2, leastPiece, mostPiece)
			if from == to {
				break
			}
			e.workers[thread].visit(e.visits[from:to], e.current, e.stride)
			done += to - from
		}
	}
	if done > 0 {
		e.unfinished.Add(int64(-done))
	}
	return done > 0
}

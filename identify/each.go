package identify

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/yield"
)

// aheadPerThread is how many small patterns may be read ahead of the next answer, for each
// thread. It keeps the other threads at work while one pattern takes a few hundred times as long.
const aheadPerThread = 512

// Input is one of many patterns.
type Input struct {
	// Source says where the pattern came from, such as a file and a line. It is only passed on.
	Source  string
	Pattern life.Pattern
	// Err, if set, is why the pattern could not be read.
	Err error
}

// Answer is an input with its result. Its Err is also set if [Pattern] failed.
type Answer struct {
	Input
	Result Result
}

// MarshalJSON gives the source, and then the error or else the fields of the result.
func (a Answer) MarshalJSON() ([]byte, error) {
	j := struct {
		Source string `json:"source"`
		Error  string `json:"error,omitempty"`
		*resultJSON
	}{Source: a.Source}
	if a.Err != nil {
		j.Error = a.Err.Error()
	} else {
		j.resultJSON = a.Result.fields()
	}
	return json.Marshal(j)
}

// Each identifies many patterns on all threads, and yields their answers in order. A bad
// pattern gives an answer with an error, and the rest go on. If ctx ends, the answers
// stop early, so check ctx.Err afterward.
//
// The limits of time and generations apply to each pattern. A pattern runs on one thread,
// with that thread's share of the memory, and o.Run.Progress is not called. The iterator
// inputs runs on another goroutine, a limited number of patterns ahead of the answers, and has
// returned by the time that the loop ends.
func Each(ctx context.Context, inputs iter.Seq[Input], o Options) iter.Seq[Answer] {
	return func(emit func(Answer) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		ctx, cancel := yield.WithCancel(ctx)
		defer cancel()

		b := newBatch(o)
		running.Go(func() { b.read(ctx, inputs) })
		for range b.threads {
			running.Go(func() { b.work(ctx) })
		}
		for j := range b.inOrder {
			<-j.done
			if ctx.Err() != nil || !emit(j.Answer) {
				return
			}
			b.room.Release(j.bytes)
		}
	}
}

// batch is one loop over [Each]. Every job goes into both channels.
type batch struct {
	options          Options // for one pattern
	threads          int
	inOrder, waiting chan *job
	// room has roomBytes, for the patterns that have been read and not yet answered.
	room      *semaphore.Weighted
	roomBytes int64
}

type job struct {
	Answer
	bytes int64
	done  chan struct{} // closed once the answer is complete
}

func newBatch(o Options) *batch {
	b := &batch{options: o, threads: runtime.GOMAXPROCS(0)}
	if o.Run.Threads >= 0 { // otherwise Pattern reports the mistake
		b.threads = min(cmp.Or(o.Run.Threads, b.threads), b.threads)
		b.options.Run.Threads = 1
	}
	memory := cmp.Or(o.Run.Memory, life.DefaultMemory)
	// Fewer threads with a board each are faster than more without.
	b.threads = int(max(min(int64(b.threads), memory/(2*minBoardMemory)), 1))
	b.roomBytes = max(budget.ReadAhead.Of(memory), 1)
	b.room = semaphore.NewWeighted(b.roomBytes)
	b.options.Run.Memory = (memory - budget.ReadAhead.Of(memory)) / int64(b.threads)
	b.options.Run.Progress = nil
	b.inOrder = make(chan *job, aheadPerThread*b.threads)
	b.waiting = make(chan *job, aheadPerThread*b.threads)
	return b
}

func (b *batch) read(ctx context.Context, inputs iter.Seq[Input]) {
	defer close(b.inOrder)
	defer close(b.waiting)
	for input := range inputs {
		size := pattern.Pattern(input.Pattern).Leaves() * float64(pattern.LeafBytes+pattern.BranchBytes)
		j := &job{Answer: Answer{Input: input}, bytes: int64(min(size, float64(b.roomBytes))), done: make(chan struct{})}
		if b.room.Acquire(ctx, j.bytes) != nil {
			return
		}
		select {
		case b.inOrder <- j:
			b.waiting <- j
		case <-ctx.Done():
			return
		}
	}
}

func (b *batch) work(ctx context.Context) {
	for j := range b.waiting {
		j.Err = cmp.Or(j.Err, ctx.Err())
		if j.Err == nil {
			j.Result, j.Err = Pattern(ctx, j.Pattern, b.options)
		}
		close(j.done)
	}
}

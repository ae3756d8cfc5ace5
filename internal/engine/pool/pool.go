// Package pool shares work among threads that poll for it. The work comes in
// pieces of a few microseconds, which is too short to pay for a channel or a mutex.
package pool

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// These count the turns of a polling loop. They are round numbers, of which only
// the order of magnitude matters.
const (
	// PollsPerYield makes the cost of calling the scheduler small beside the polling.
	PollsPerYield = 1 << 10
	// pollsBeforeSleep keeps a helper awake over the short gaps between pieces of
	// work, since waking it takes longer than a piece does.
	pollsBeforeSleep = 1 << 14
	// longWait is about a millisecond, which is far longer than any piece takes.
	longWait = 1 << 19
)

// Pool is a set of helper goroutines. Only the goroutine that started it, its
// owner, calls its methods.
type Pool struct {
	_       Padding
	stopped atomic.Bool
	asleep  atomic.Int32 // how many helpers are waiting on wake
	wake    chan struct{}
	running sync.WaitGroup
	_       Padding
}

// Start starts helpers, numbered from 1. Each helper calls work again and again,
// and sleeps when work has long reported that it found nothing to do.
func Start(helpers int, work func(helper int) bool) *Pool {
	p := &Pool{wake: make(chan struct{}, helpers)}
	for helper := range helpers {
		p.running.Go(func() {
			for idle := 0; !p.stopped.Load(); idle++ {
				switch {
				case work(helper + 1):
					idle = 0
				case idle < pollsBeforeSleep:
					Pause(idle)
				default:
					p.asleep.Add(1)
					<-p.wake
					idle = 0
				}
			}
		})
	}
	return p
}

// Wake tells sleeping helpers that there is work. A helper that is just falling
// asleep misses the signal, so the owner must be able to do all the work itself.
func (p *Pool) Wake() {
	if p.asleep.Load() == 0 {
		return // A load alone leaves the cache line shared with the helpers.
	}
	for range p.asleep.Swap(0) {
		p.wake <- struct{}{}
	}
}

// Stop ends the helpers, and returns when all of them have ended.
func (p *Pool) Stop() {
	p.stopped.Store(true)
	close(p.wake)
	p.running.Wait()
}

// Pause is for the body of a polling loop that has gone round so many times. It
// lets other goroutines run now and then. After a long wait the awaited thread has
// probably lost its processor, so Pause sleeps to offer the caller's.
func Pause(polls int) {
	switch {
	case polls%PollsPerYield != PollsPerYield-1:
	case polls < longWait:
		runtime.Gosched()
	default:
		time.Sleep(time.Microsecond)
	}
}

// Padding prevents false sharing between the fields before and after it. It is
// two cache lines of 64 bytes, since some CPUs fetch lines in pairs.
type Padding [128]byte

// Span is a range of work items that threads take pieces from. A thread that
// takes a piece sees all that was written before the call of Offer.
type Span struct {
	_      Padding
	bounds atomic.Uint64 // the next item in the low half, and the end in the high half
	_      Padding
}

// Offer makes the items from..to-1 available, in place of any that were left.
func (s *Span) Offer(from, to int) { s.bounds.Store(uint64(to)<<32 | uint64(from)) }

// Take removes and returns the items from..to-1. Their number is what is left
// divided by shares, but between least and most. If nothing is left, from equals to.
func (s *Span) Take(shares, least, most int) (from, to int) {
	for {
		bounds := s.bounds.Load()
		from, end := int(uint32(bounds)), int(bounds>>32)
		if from >= end {
			return 0, 0
		}
		n := min(max((end-from+shares-1)/shares, least), most, end-from)
		if s.bounds.CompareAndSwap(bounds, bounds+uint64(n)) {
			return from, from + n
		}
	}
}

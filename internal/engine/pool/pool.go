// Package pool shares work that comes in pieces of a few microseconds, too
// short for a channel or a mutex, among threads that poll for it.
package pool

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// patience is how many times a helper finds nothing before it sleeps.
const patience = 1 << 14

// longWait is in polls, and about a millisecond.
const longWait = 1 << 19

// Crew is the helpers of one leading goroutine, which alone calls its methods.
type Crew struct {
	_         Gap
	dismissed atomic.Bool
	asleep    atomic.Int32
	bell      chan struct{}
	running   sync.WaitGroup
	_         Gap
}

// Start starts helpers numbered from 1. Each calls work again and again, which
// reports whether it found any.
func Start(helpers int, work func(helper int) bool) *Crew {
	c := &Crew{bell: make(chan struct{}, helpers)}
	for helper := range helpers {
		c.running.Go(func() {
			for idle := 0; !c.dismissed.Load(); idle++ {
				switch {
				case work(helper + 1):
					idle = 0
				case idle < patience:
					Pause(idle)
				default:
					c.asleep.Add(1)
					<-c.bell
					idle = 0
				}
			}
		})
	}
	return c
}

// Wake tells sleeping helpers that there is work. One that is just falling
// asleep misses it, so the leader must be able to do all the work itself.
func (c *Crew) Wake() {
	for c.asleep.Load() > 0 {
		c.asleep.Add(-1)
		c.bell <- struct{}{}
	}
}

// Dismiss returns when the helpers have ended.
func (c *Crew) Dismiss() {
	c.dismissed.Store(true)
	close(c.bell)
	c.running.Wait()
}

// Pause is for the body of a polling loop, given how often it has gone round.
// It lets other goroutines run now and then. After very long, the thread waited
// for has probably lost its processor, so it offers its own.
func Pause(polls int) {
	switch {
	case polls%1024 != 1023:
	case polls < longWait:
		runtime.Gosched()
	default:
		time.Sleep(time.Microsecond)
	}
}

// Gap keeps what one thread writes out of the cache lines that another reads.
type Gap [128]byte

// Span is a range of work that threads take pieces from. Whoever gets a piece
// sees all that was written before the Offer.
type Span struct {
	_      Gap
	bounds atomic.Uint64 // next in the low half, end in the high
	_      Gap
}

// Offer makes from..to-1 available, in place of what was.
func (s *Span) Offer(from, to int) { s.bounds.Store(uint64(to)<<32 | uint64(from)) }

// Take returns a piece: a share of what is left, within least and most. It is
// empty if nothing is left.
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

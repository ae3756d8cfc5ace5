package pool

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

func TestPiecesShrinkWithinTheirBounds(t *testing.T) {
	var span Span
	span.Offer(10, 110)
	var ends []int
	for from, to := span.Take(2, 4, 30); from < to; from, to = span.Take(2, 4, 30) {
		ends = append(ends, to)
	}
	if want := []int{40, 70, 90, 100, 105, 109, 110}; !slices.Equal(ends, want) {
		t.Errorf("the pieces end at %v, want %v", ends, want)
	}
}

func TestEachItemIsTakenOnce(t *testing.T) {
	var span Span
	taken := make([]atomic.Int32, 100_000)
	work := func(int) bool {
		from, to := span.Take(4, 1, 7)
		for i := from; i < to; i++ {
			taken[i].Add(1)
		}
		return from < to
	}
	span.Offer(0, len(taken))
	p := Start(3, work)
	for work(0) {
		p.Wake()
	}
	p.Stop()
	for i := range taken {
		if n := taken[i].Load(); n != 1 {
			t.Fatalf("item %d was taken %d times", i, n)
		}
	}
}

// If Stop missed a sleeping helper, this test would never end. It counts the polls
// of all helpers together, since a quick one may take the signal meant for another.
func TestIdleHelpersSleepUntilWoken(t *testing.T) {
	const helpers = 3
	var polls atomic.Int64
	p := Start(helpers, func(helper int) bool {
		if helper < 1 || helper > helpers {
			t.Errorf("a helper has the number %d", helper)
		}
		polls.Add(1)
		return false
	})
	defer p.Stop()
	for round := int64(1); round <= 2; round++ {
		if round > 1 {
			p.Wake()
		}
		for p.asleep.Load() < helpers {
			runtime.Gosched()
		}
		if got, want := polls.Load(), helpers*(round*pollsBeforeSleep+1); got != want {
			t.Errorf("the helpers polled %d times in %d rounds, want %d", got, round, want)
		}
	}
}

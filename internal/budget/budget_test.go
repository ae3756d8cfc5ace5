package budget

import (
	"errors"
	"math"
	"math/big"
	"sync"
	"sync/atomic"
	"testing"
)

var half = Share{1, 2, 0}

func reserve(t *testing.T, b *Budget, bytes int64) {
	t.Helper()
	if err := b.Reserve(bytes); err != nil {
		t.Fatal(err)
	}
}

func TestPartsCountAgainstTheWhole(t *testing.T) {
	whole := New(100)
	part := whole.Part(half)
	reserve(t, part, 30)
	if part.Free() != 20 || whole.Free() != 70 {
		t.Errorf("%d and %d are free, want 20 and 70", part.Free(), whole.Free())
	}
	reserve(t, whole, 65)
	if part.Free() != 5 {
		t.Errorf("%d are free in the part, but only 5 in the whole", part.Free())
	}
	part.Release(10)
	part.Close()
	if part.Used() != 0 || whole.Used() != 65 {
		t.Errorf("%d and %d are used, want 0 and 65", part.Used(), whole.Used())
	}
}

func TestRefusalTakesNothingAndNamesTheCap(t *testing.T) {
	whole := New(1000)
	part := whole.Part(half).UpTo(10)
	err := part.Reserve(11)
	exceeded, ok := errors.AsType[*Error](err)
	if !ok || exceeded.Limit != 1000 || !errors.Is(err, ErrOutOfMemory) || whole.Used() != 0 {
		t.Errorf("%v, with %d used", err, whole.Used())
	}
	reserve(t, part, 10)
}

func TestPartsFollowANewLimit(t *testing.T) {
	trial := New(100).UpTo(20)
	part := trial.Part(half)
	trial.SetLimit(100)
	if part.Limit() != 50 {
		t.Errorf("the part's limit is %d, want 50", part.Limit())
	}
}

func TestNilHasNoLimit(t *testing.T) {
	var none *Budget
	reserve(t, none.Part(half), math.MaxInt64)
	none.Close()
	if none.UpTo(5).Reserve(6) == nil {
		t.Error("a fixed part of no limit has no limit")
	}
}

func TestConcurrentPartsGetExactlyTheWhole(t *testing.T) {
	whole := New(10_000)
	var granted atomic.Int64
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for part := whole.Part(half); part.Reserve(1) == nil; {
				granted.Add(1)
			}
		})
	}
	group.Wait()
	if granted.Load() != 10_000 {
		t.Errorf("%d bytes were granted", granted.Load())
	}
}

func TestMessage(t *testing.T) {
	err := &Error{Limit: 3 << 29, Generation: big.NewInt(7)}
	if want := "out of memory at generation 7: the pattern does not fit in 1.5 GiB"; err.Error() != want {
		t.Errorf("got %q, want %q", err, want)
	}
}

package engine

import (
	"errors"
	"math/big"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
)

func TestRunWhoseJumpsCannotGrowIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("a stall takes seconds to show")
	}
	r := start(t, gun, Options{Threads: 1, Budget: budget.New(4 << 20)})
	if err := r.Advance(t.Context(), geom.Pow2(3000)); !errors.Is(err, budget.ErrOutOfMemory) {
		t.Fatalf("the run ended with %v", err)
	}
	if err := r.Advance(t.Context(), big.NewInt(30)); err != nil {
		t.Errorf("the run cannot go on: %v", err)
	}
}

func TestOnlyEndlessRegularRunsStall(t *testing.T) {
	for name, c := range map[string]struct {
		jump, growth, left int // all are log2 of generations
		stalls             bool
	}{
		"stalled":      {100, 0, 3000, true},
		"growing":      {100, 1, 3000, false},
		"chaotic":      {20, 0, 3000, false},
		"near its end": {100, 0, 120, false},
	} {
		const workPerJump = leastStall / 10
		var d stallDetector
		stalled := false
		for i := range 1000 {
			d.finished(c.jump+i*c.growth, int64(i+1)*workPerJump)
			if d.collected(workPerJump, geom.Pow2(c.left)) != nil {
				stalled = true
			}
		}
		if stalled != c.stalls {
			t.Errorf("%s: stalled: %v", name, stalled)
		}
	}
}

package engine

import (
	"context"
	"math/big"
	"testing"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

func TestExtrapolationEndsAFarRun(t *testing.T) {
	const generations = 1e15
	end, attempts := soup("end", 8), 0
	s := simulate(t, Options{Extrapolate: func(_ context.Context, p pattern.Pattern, n *big.Int, _ *budget.Budget) (pattern.Pattern, bool) {
		if total := geom.Add(p.Generation(), n); total.Int64() != generations {
			t.Errorf("asked for generation %v", total)
		}
		attempts++
		return end, attempts == 3
	}}, steady(1e6), steady(1e8))
	s.run(t, generations)
	if got := s.Pattern(); !got.Equal(end) || got.Generation().Int64() != generations || s.elapsed > 2*time.Second {
		t.Errorf("generation %v after %v and %d attempts", got.Generation(), s.elapsed, attempts)
	}
	s.run(t, 5)
	if got := s.Pattern(); !got.Equal(end) || got.Generation().Int64() != generations+5 {
		t.Errorf("the run went on to generation %v", got.Generation())
	}
}

func TestRunNearItsEndIsNotExtrapolated(t *testing.T) {
	s := simulate(t, Options{Extrapolate: func(_ context.Context, p pattern.Pattern, n *big.Int, _ *budget.Budget) (pattern.Pattern, bool) {
		t.Errorf("asked at generation %v, with %v left", p.Generation(), n)
		return p, false
	}}, steady(1e6), steady(1e8))
	s.run(t, 2e8)
}

func TestRecombinationIsToldFromWorkAndLeaves(t *testing.T) {
	for _, c := range []struct {
		name   string
		growth float64
		leaves int64 // for each hundred results
		want   bool
	}{
		{"oscillators of many periods", 1.5, 1, true},
		{"a gun", 1, 0, false},
		{"chaos", 2, 30, false},
	} {
		var d recombinationDetector
		results := 1000.0
		for jump := firstJump; jump < firstJump+5; jump++ {
			d.jumped(jump, int64(results), int64(results)*c.leaves/100)
			d.jumped(jump, int64(results)/2, 0) // a second jump of one size reuses the first's results
			results *= c.growth
		}
		if d.recombines() != c.want {
			t.Errorf("%s: got %v", c.name, !c.want)
		}
	}
}

type recombiningModel struct{ engine }

func (recombiningModel) recombines() bool { return true }

// makeHashRecombine changes the table of engines that simulate has made.
func makeHashRecombine() {
	open := engines[Hash].open
	engines[Hash].open = func(ctx context.Context, p pattern.Pattern, threads int, memory *budget.Budget) (engine, error) {
		e, err := open(ctx, p, threads, memory)
		return recombiningModel{e}, err
	}
}

func TestOneExtrapolationComesEarlyUnlessThePatternGrows(t *testing.T) {
	for population, want := range map[int64]int{0: 1, 100_000: 0} {
		early := 0
		var s *simulation
		s = simulate(t, Options{Extrapolate: func(_ context.Context, p pattern.Pattern, _ *big.Int, _ *budget.Budget) (pattern.Pattern, bool) {
			if s.elapsed < firstExtrapolation {
				early++
				return p, false
			}
			return p, true
		}}, steady(1e6), model{pace: steady(1e8).pace, population: population})
		makeHashRecombine()
		s.run(t, 1e15)
		if early != want {
			t.Errorf("with a population of %d there were %d early attempts", population, early)
		}
	}
}

// A coarse clock may not have moved during the first jumps.
func TestEarlyExtrapolationIsNotRepeatedWhileTheClockStands(t *testing.T) {
	attempts := 0
	s := simulate(t, Options{Extrapolate: func(_ context.Context, p pattern.Pattern, _ *big.Int, _ *budget.Budget) (pattern.Pattern, bool) {
		attempts++
		return p, attempts == 2
	}}, steady(1e6), steady(1e8))
	makeHashRecombine()
	s.kind = Hash
	if s.run(t, 1e15); s.elapsed < firstExtrapolation {
		t.Errorf("the second attempt came after %v", s.elapsed)
	}
}

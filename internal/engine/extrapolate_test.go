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

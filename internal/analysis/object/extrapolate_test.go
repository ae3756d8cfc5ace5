package object

import (
	"math/big"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Some of the soups have settled, some still burn, and some have a glider on its way to a collision.
func TestExtrapolationAgreesWithHashLife(t *testing.T) {
	random, proved := lifetest.Seeded(1), 0
	advance := func(p pattern.Pattern, n *big.Int) pattern.Pattern {
		later, err := engine.Advance(t.Context(), p, n, engine.Options{Kind: engine.Hash})
		if err != nil {
			t.Fatal(err)
		}
		return later
	}
	for i := range 40 {
		r, _ := rule.Parse([]string{"B3/S23", "B36/S23", "B3/S2-i34q"}[i%3])
		p := lifetest.Soup(random, 0, 0, 8, 8, 0.4).Pattern().WithRule(r).Move(geom.Pow2(i*3), big.NewInt(-7))
		p = advance(p, big.NewInt(random.Int64N(300)))
		n := geom.Add(geom.Pow2(random.IntN(90)), big.NewInt(random.Int64N(1000)))
		memory := budget.New(DefaultMemory)
		if later, ok := Extrapolate(lifetest.CancelAfter(t.Context(), 500), p, n, memory); ok {
			proved++
			if !p.WithCells(later).Equal(advance(p, n)) {
				t.Errorf("soup %d differs after %v generations", i, n)
			}
		}
		if memory.Used() != 0 {
			t.Errorf("soup %d keeps %d bytes", i, memory.Used())
		}
	}
	if proved < 20 {
		t.Errorf("only %d were extrapolated", proved)
	}
}

func TestDistantCollisionsAreNotExtrapolated(t *testing.T) {
	glider, block := read(t, "bo$2bo$3o!").Pattern(), read(t, "2o$2o!").Pattern()
	for _, log2 := range []int{6, 20, 31, 59, 70} {
		for _, ahead := range []bool{true, false} {
			distance := geom.Pow2(log2)
			if !ahead {
				distance.Neg(distance)
			}
			p := glider.Combine(pattern.Union, block.Move(distance, distance))
			if _, ok := Extrapolate(t.Context(), p, geom.Pow2(100), nil); ok != (!ahead && log2 < 32) {
				t.Errorf("a block at %v: %v", distance, ok)
			}
		}
	}
}

func TestPairsEndWithTheContext(t *testing.T) {
	an := newAnalyzer(t, rule.Rule{})
	an.SetContext(lifetest.CancelAfter(t.Context(), 5))
	endless := func(yield func(a, b *Object) bool) {
		for more := true; more; {
			more = yield(nil, nil)
		}
	}
	pairs := 0
	for range an.untilCanceled(endless) {
		if pairs++; pairs > 5 {
			t.Fatal("the pairs go on")
		}
	}
}

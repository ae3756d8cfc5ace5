package identify

import (
	"math/big"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/rule"
)

// A pattern must run the same at both ends of its range, and not if one more transition is changed.
func TestRuleRangesAreExact(t *testing.T) {
	for _, p := range []life.Pattern{named("glider"), named("toad"), inRule(named("glider"), "B3/S2-i34q")} {
		r := identified(t, p, patient)
		runsTheSame := func(other rule.Rule) bool {
			for n := range r.Period + 1 {
				if !must(p.WithRule(life.Rule(other)).Advance(n)).WithRule(p.Rule()).Equal(must(p.Advance(n))) {
					return false
				}
			}
			return true
		}
		least, most := rule.Rule(r.IsotropicRules.Min), rule.Rule(r.IsotropicRules.Max)
		if !runsTheSame(least) || !runsTheSame(most) {
			t.Errorf("%v does not run the same", r)
		}
		for n := 1; n < rule.Neighborhoods; n += 7 {
			var seen rule.Seen
			seen[n] = true
			only, _ := rule.New(func(n int) bool { return n > 0 }).IsotropicRange(&seen)
			changed := rule.New(func(m int) bool { return least.Next(m) != only.Min.Next(m) })
			if free := least.Next(n) != most.Next(n); runsTheSame(changed) != free {
				t.Errorf("%v: %v", r, changed)
			}
		}
	}
}

func TestOnset(t *testing.T) {
	gun := named("gosper-gun")
	for want, p := range map[int64]life.Pattern{
		0:   must(gun.Advance(1000)),
		1:   gun.Union(parse("o!").Move(-20, 0)),
		130: gun.Union(named("diehard").Move(-100, 0)),
	} {
		if r := identified(t, p, patient); r.Fate != Gun || r.Onset != want {
			t.Errorf("want generation %d: %v", want, r)
		}
	}
	puffer := identified(t, named("puffer 1"), patient)
	later := identified(t, must(named("puffer 1").Advance(5)), patient)
	if later.Onset != max(puffer.Onset-5, 0) {
		t.Errorf("the onset is %d, but %d five generations later", puffer.Onset, later.Onset)
	}
}

func TestSettledAshListsItsObjects(t *testing.T) {
	ash := named("block").Union(named("block").Move(9, 0)).Union(named("blinker").Move(0, 9))
	if r := identified(t, ash, patient); r.Fate != Oscillator || !strings.Contains(r.String(), "It consists of 2 blocks, 1 blinker.") {
		t.Error(r)
	}
}

func TestObjectsWithoutANameAreDescribed(t *testing.T) {
	r := Result{Fate: Settles, FinalPopulation: big.NewInt(162), Objects: []Object{
		{Apgcode: "xs14_g88m952z121", Count: 2, Period: 1, Population: 14},
		{Apgcode: "xq96_" + strings.Repeat("1", 150), Count: 1, Period: 96, Population: 134, Speed: "c/12 diagonal"},
	}}
	if got, want := r.ash(), "2 still lifes of 14 cells (xs14_g88m952z121), a c/12 diagonal spaceship of 134 cells"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACountDoesNotRunIntoASpeed(t *testing.T) {
	ships := Object{Apgcode: "ov_q5", Count: 2, Period: 5, Population: 58, Speed: "c/5 orthogonal"}
	if got, want := ships.counted("1"), "2 spaceships of 58 cells at c/5 orthogonal"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

package identify

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// outcome is the part of a result that the reference can tell.
type outcome struct {
	fate                     Fate
	lifespan, period, dx, dy int64
}

func outcomeOf(r Result) outcome { return outcome{r.Fate, r.Lifespan, r.Period, r.DX, r.DY} }

// referenceOutcome compares every generation up to last with every earlier one.
func referenceOutcome(s lifetest.States, r rule.Rule, from, last int) outcome {
	type sighting struct {
		generation int64
		corner     geom.Cell
	}
	seen := map[string]sighting{}
	for generation := range int64(last + 1) {
		dead, corner := true, geom.Cell{X: math.MaxInt64, Y: math.MaxInt64}
		kept := lifetest.States{}
		for cell, state := range s {
			if r.Family() == rule.History && state != rule.Wall {
				state %= 2
			}
			if state != 0 {
				kept[cell] = state
				dead = dead && r.Family() == rule.History && state == rule.Wall
				corner = geom.Cell{X: min(corner.X, cell.X), Y: min(corner.Y, cell.Y)}
			}
		}
		if dead {
			return outcome{fate: Dies, lifespan: generation}
		}
		if r.Grid().Bounded() {
			corner = geom.Cell{}
		}
		shape := lifetest.States{}
		for cell, state := range kept {
			shape[cell.Sub(corner)] = state
		}
		key := fmt.Sprint(shape, r.Strobes() && generation%2 == 1)
		if then, ok := seen[key]; ok {
			move := corner.Sub(then.corner)
			switch period := generation - then.generation; {
			case then.generation > 0:
				return outcome{Settles, then.generation, period, move.X, move.Y}
			case move != geom.Cell{}:
				return outcome{Spaceship, 0, period, move.X, move.Y}
			case period > 1:
				return outcome{fate: Oscillator, period: period}
			}
			return outcome{fate: StillLife, period: 1}
		}
		seen[key] = sighting{generation, corner}
		s = s.Advance(r, from+int(generation), 1)
	}
	return outcome{fate: Unknown}
}

func TestStatesAgreeWithTheReference(t *testing.T) {
	const last = 24
	rules := []string{"/2/3", "345/2/4", "23/3/5", "12/34/3", "LifeHistory", "B36/S23History", "B013568/S01", "B0124/S", "B0123478/S01234678", "B026/S1"}
	found := map[Fate]int{}
	random := lifetest.Seeded(1)
	for i := range 200 {
		r := must(rule.Parse(rules[i%len(rules)] + []string{"", "", ":T8,8"}[i%3]))
		from := random.IntN(2)
		s := lifetest.Soup(random, -2, -2, 2+random.Int64N(3), 2+random.Int64N(3), 0.6).RandomStates(random, r)
		if r.Family() == rule.History {
			s[geom.Cell{X: 3, Y: random.Int64N(3)}] = rule.Wall
		}
		if i%4 == 0 { // By then many have reached their cycle.
			s, from = s.Advance(r, from, 11), from+11
		}
		want := referenceOutcome(s, r, from, last)
		if want.fate == Unknown {
			continue
		}
		p := life.Pattern(s.Pattern(r).WithGeneration(big.NewInt(int64(from))))
		got := must(Pattern(t.Context(), p, Options{MaxGenerations: 1 << 12, Timeout: -1}))
		if outcomeOf(got) != want || !got.Proved {
			t.Errorf("%v at generation %d, %v: got %+v, want %+v", r, from, s, outcomeOf(got), want)
		}
		if r.Family() != rule.History && (got.Apgcode != "" || got.Name != "" || got.Stats != nil || got.Rules != nil || got.IsotropicRules != nil || got.Objects != nil) {
			t.Errorf("%v, %v: the details are those of two states: %v", r, s, got)
		}
		found[want.fate]++
	}
	for _, fate := range []Fate{Dies, StillLife, Oscillator, Settles} {
		if found[fate] == 0 {
			t.Errorf("no pattern has the fate %s: %v", fate, found)
		}
	}
}

func TestAShipOfPeriodOneIsNoStillLife(t *testing.T) {
	p := must(life.FromStates([][]int{{1, 1}, {2, 2}}, must(life.ParseRule("345/2/4"))))
	want := "Settles at generation 1 with 2 cells: a spaceship of period 1 that moves to the north at c orthogonal.\nProved."
	if got := must(Pattern(t.Context(), p, Options{})).String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKnownPatternsWithStates(t *testing.T) {
	inStates := func(rule string, rows ...[]int) life.Pattern {
		return must(life.FromStates(rows, must(life.ParseRule(rule))))
	}
	withWall := func(p life.Pattern, x, y int64) life.Pattern {
		return must(inRule(p, "LifeHistory").WithState(x, y, rule.Wall))
	}
	knightship := inRule(parse("bo4bo$b2ob3o$2o3bo$2bobo!"), "B013568/S01") // found by David Eppstein
	flight := referenceOutcome(lifetest.StatesOf(pattern.Pattern(knightship)), rule.Rule(knightship.Rule()), 0, 168)
	if flight.period != 168 {
		t.Fatalf("the reference gives %+v", flight)
	}
	glider := parse("bo$2bo$3o!")
	for name, c := range map[string]struct {
		p    life.Pattern
		want outcome
		name string
	}{
		"Brian's Brain":      {p: inStates("/2/3", []int{2, 1}, []int{2, 1}), want: outcome{Spaceship, 0, 1, 1, 0}},
		"Star Wars":          {p: inStates("345/2/4", []int{1, 1}, []int{2, 2}, []int{3, 3}), want: outcome{Spaceship, 0, 1, 0, -1}},
		"no tail yet":        {p: inStates("345/2/4", []int{1, 1}, []int{2, 2}), want: outcome{Settles, 1, 1, 0, -1}},
		"dying cells":        {p: inStates("/2/200", []int{1}), want: outcome{fate: Dies, lifespan: 199}},
		"knightship":         {p: knightship, want: flight},
		"odd knightship":     {p: must(knightship.Advance(5)), want: flight},
		"History":            {must(inRule(glider, "LifeHistory").Advance(40)), outcome{Spaceship, 0, 4, 1, 1}, "Glider"},
		"wall to one side":   {withWall(glider, 5000, 4000), outcome{Spaceship, 0, 4, 1, 1}, "Glider"},
		"wall far ahead":     {p: withWall(glider, 500, 500), want: outcome{fate: Dies}},
		"gun that has walls": {p: withWall(named("gosper-gun"), 40, 26), want: outcome{fate: Settles, period: 30}},
	} {
		got := must(Pattern(t.Context(), c.p, Options{MaxGenerations: 1 << 14, Timeout: -1, Period: 4}))
		if c.want.lifespan == 0 && (c.want.fate == Dies || c.want.fate == Settles) {
			got.Lifespan = 0 // It is not known from elsewhere.
		}
		if outcomeOf(got) != c.want || got.Name != c.name || got.Fate == Spaceship && (got.RefutedPeriod == 0) != (4%got.Period == 0) {
			t.Errorf("%s: got %v, want %+v", name, got, c.want)
		}
	}
}

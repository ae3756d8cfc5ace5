package identify

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
)

func headlineOf(t *testing.T, p life.Pattern, o Options) string {
	t.Helper()
	r := identified(t, p, o)
	if !r.Proved {
		return r.headline() + " Not proved."
	}
	return r.headline()
}

func TestHardCases(t *testing.T) {
	glider, block, gun := named("glider"), named("block"), named("gosper-gun")
	eater := parse("2o$obo$2bo$2b2o!")
	beyondInt64 := new(big.Int).Lsh(big.NewInt(1), 100)
	for name, c := range map[string]struct {
		p    life.Pattern
		want string
	}{
		"nothing":                 {life.Pattern{}, "Dies at generation 0: it is empty."},
		"a glider leaves":         {glider.Union(block.Move(-9, 0)), "Settles at generation 0 with 9 cells: 1 block, 1 glider."},
		"a glider passes":         {glider.Union(block.Move(1e6, 1e6+12)), "Settles at generation 0 with 9 cells: 1 block, 1 glider."},
		"a glider hits":           {glider.Union(block.Move(1e6, 1e6)), "Dies at generation 3999990."},
		"head on":                 {glider.Union(glider.Turn(2).Move(1e9, 1e9+1)), "Dies at generation 1999999994."},
		"overtaking":              {named("loafer").Union(named("lwss").Move(1e7, 0)), "Settles at generation 28000009 with 16 cells: 2 beehives, 1 block."},
		"eaten in the end":        {gun.Union(eater.Move(4000+27, 4000+13)), "Settles at generation 16007 with 2719 cells: a period-30 oscillator of 2713 cells."},
		"a stream clears its way": {gun.Union(block.Move(5000+14, 5000)), "Gun of period 30: one glider to the south-east each period."},
		"shot from afar":          {gun.Union(glider.Move(-1e4+10, -1e4)), "Settles at generation 41847 with 6818 cells: 1336 gliders, 19 blinkers, 7 blocks, 3 beehives, 3 loaves, 2 boats, 1 tub."},
		"a bystander":             {gun.Union(named("pulsar").Move(-40, 0)), "Gun of period 30: one glider to the south-east each period."},
		"two guns":                {gun.Union(gun.Turn(2).Move(-20, -20)), "Gun of period 30: one glider to the north-west and one glider to the south-east each period."},
		"puffers part":            {named("blinker-puffer").Union(named("blinker-puffer").Turn(1).Move(-50, -90)), "Grows linearly. Not proved."},
		"many periods":            {named("cribbage").Union(named("204P41").Move(99, 0)).Union(named("pentadecathlon").Move(0, 99)), "Oscillator of period 11685."},
		"a spark beside":          {named("60P312").Union(parse("o!").Move(-30, 0)).Union(glider.Move(99, 99)), "Settles at generation 1 with 69 cells: 1 60P312, 1 glider."},
		"far apart":               {block.Union(named("blinker").MoveBig(beyondInt64, nil)), "Oscillator of period 2."},
		"HighLife":                {inRule(named("r-pentomino"), "B36/S23"), "Dies at generation 9."},
		"light speed":             {inRule(parse("b2o$o2bo!"), "B2/S"), "Spaceship of period 1: moves (0, -1) to the north at c orthogonal."},
		"torus":                   {inRule(glider, "B3/S23:T30,20"), "Oscillator of period 240."},
		"large torus":             {inRule(glider, "B3/S23:T200,199"), "Oscillator of period 159200."},
		"Klein bottle":            {inRule(glider, "B3/S23:K20*,20"), "Oscillator of period 160."},
		"walls":                   {inRule(glider, "B3/S23:P20,20"), "Settles at generation 31 with 4 cells: a still life."},
	} {
		t.Run(name, func(t *testing.T) {
			if got := headlineOf(t, c.p, patient); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

// On a small grid the plain way is to keep every generation until one comes again.
func TestBoundedGridsAgainstEveryGeneration(t *testing.T) {
	random := lifetest.Seeded(1)
	for i := range 40 {
		grid := []string{"T9,8", "P10,10", "K8*,9", "C9,9", "S8", "T9+2,8"}[i%6]
		p := inRule(life.Pattern(lifetest.Soup(random, -4, -4, 8, 8, 0.4).Pattern()), []string{"B3/S23:", "B36/S23:", "B3/S2-i34q:"}[i/6%3]+grid)
		seen, now := map[string]int64{}, p
		key := func() string { return fmt.Sprint(now.Bounds(), must(now.Matrix())) }
		for _, again := seen[key()]; !again; _, again = seen[key()] {
			seen[key()] = int64(len(seen))
			now = must(now.Advance(1))
		}
		lifespan, period := seen[key()], int64(len(seen))-seen[key()]
		if now.Population().Sign() == 0 {
			period = 0
		}
		if r := identified(t, p, patient); r.Lifespan != lifespan || r.Period != period || !r.Proved || r.Objects != nil {
			t.Errorf("%v: got %v, want lifespan %d and period %d", p, r, lifespan, period)
		}
	}
}

func TestSoupsInOtherRules(t *testing.T) {
	for i, rule := range []string{"B3/S23", "B36/S125", "B368/S245", "B3678/S34678", "B3/S2-i34q", "B2/S34H", "B3/S12"} {
		for j := range 6 {
			if r := identified(t, inRule(life.Soup(fmt.Sprint("rules", i, j)), rule), patient); !r.Proved {
				t.Errorf("%s, soup %d: %v", rule, j, r)
			}
		}
	}
}

func TestNamesInAnyPhase(t *testing.T) {
	for _, name := range []string{"Pentadecathlon", "Copperhead", "Gosper glider gun"} {
		if r := identified(t, must(named(name).Advance(7)).Turn(1).FlipX(), patient); r.Name != name {
			t.Errorf("%s is called %q", name, r.Name)
		}
	}
	if r := identified(t, inRule(named("block"), "B/S3"), patient); r.Name != "" || r.Apgcode != "xs4_33" {
		t.Errorf("in another rule: %v", r)
	}
}

func TestPeriodIsProvedOrRefuted(t *testing.T) {
	p := named("twin bees shuttle").Union(named("cribbage").Move(99, 0))
	for period, refuted := range map[int64]bool{46 * 19: false, 46 * 19 << 12: false, 46: true, 46*19 + 1: true} {
		r := identified(t, p, Options{Period: period, Timeout: patient.Timeout})
		if r.Period != 46*19 || (r.RefutedPeriod == period) != refuted {
			t.Errorf("given %d: %v", period, r)
		}
	}
}

func TestReachingALimitGivesUnknown(t *testing.T) {
	collision := named("glider").Union(named("block").Move(1e6, 1e6))
	stream := named("gosper-gun").Union(named("block").Move(1e6+14, 1e6))
	for limit, p := range map[int64]life.Pattern{
		1: named("blinker"), 129: named("diehard"), 1102: named("r-pentomino"), 16384: named("rabbits"), 1e6: collision, 2e6: stream,
	} {
		r := identified(t, p, Options{MaxGenerations: limit, Timeout: patient.Timeout})
		if r.Fate != Unknown || r.Generations != limit || r.Limit != GenerationLimit {
			t.Errorf("within %d generations: %v", limit, r)
		}
	}
	before := runtime.NumGoroutine()
	large := must(life.RandomSoup("large", 2000, 2000, 0.5))
	if r := identified(t, large, Options{Timeout: time.Millisecond}); r.Fate != Unknown || r.Limit != TimeLimit {
		t.Errorf("out of time: %v", r)
	}
	if r := identified(t, large, Options{Run: life.Options{Memory: 1 << 16}}); r.Fate != Unknown || r.Limit != MemoryLimit {
		t.Errorf("out of memory: %v", r)
	}
	if runtime.NumGoroutine() > before+1 { // the timer's may not be gone yet
		t.Error("goroutines are left behind")
	}
}

func TestErrors(t *testing.T) {
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Pattern(canceled, named("acorn"), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("canceled: %v", err)
	}
	for want, o := range map[string]Options{"generations": {MaxGenerations: -1}, "period": {Period: 1 << 54}, "threads": {Run: life.Options{Threads: -1}}} {
		if _, err := Pattern(t.Context(), named("acorn"), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v", o, err)
		}
	}
	if _, err := Pattern(t.Context(), inRule(named("gosper-gun"), "B3/S23:T9,9"), Options{}); err == nil {
		t.Error("cells off the grid are accepted")
	}
}

func TestSpeed(t *testing.T) {
	for want, r := range map[string]Result{
		"":                   {Period: 2},
		"c/2 orthogonal":     {Period: 12, DX: -6},
		"17c/45 orthogonal":  {Period: 270, DY: 102},
		"c/12 diagonal":      {Period: 96, DX: 8, DY: -8},
		"(23,5)c/79 oblique": {Period: 158, DX: 10, DY: -46},
		"c diagonal":         {Period: 1, DX: 1, DY: 1},
	} {
		if got := r.Speed(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

package fate

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/boundless-life/life/internal/analysis/catalog"
	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

var ample = Limits{Generations: MaxGenerations, Cells: 1 << 20}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func named(name string) pattern.Pattern {
	entry, _ := catalog.Lookup(name)
	return must(entry.Pattern())
}

func advance(p pattern.Pattern, n int64) (pattern.Pattern, error) {
	return engine.Advance(context.Background(), p, big.NewInt(n), engine.Options{Threads: 1})
}

func analyzerFor(t *testing.T, p pattern.Pattern) *object.Analyzer {
	analyzer := must(object.NewAnalyzer(t.Context(), p.Rule().OnPlane(), budget.New(1<<30)))
	t.Cleanup(analyzer.Close)
	return analyzer
}

// randomClock returns a clock by which each step takes a random time, so the strategies' turns come in any order.
func randomClock(seed uint64) func() time.Time {
	random := lifetest.Seeded(seed)
	var now time.Time
	return func() time.Time {
		now = now.Add(time.Microsecond << random.IntN(12))
		return now
	}
}

// search runs a search, and checks that it gives back all its memory.
func search(t *testing.T, p pattern.Pattern, limits Limits, clock func() time.Time) *Result {
	t.Helper()
	memory := budget.New(1 << 30)
	analyzer := must(object.NewAnalyzer(t.Context(), p.Rule().OnPlane(), memory))
	r := must(NewSearch(t.Context(), analyzer, p, Options{Limits: limits, Engine: engine.Options{Threads: 1, Budget: memory}}).Run(clock))
	analyzer.Close()
	if memory.Used() != 0 {
		t.Errorf("%d bytes are still reserved", memory.Used())
	}
	return r
}

func TestTheClockDoesNotChangeAProof(t *testing.T) {
	onTorus := named("glider").WithRule(must(rule.Parse("B3/S23:T10,10")))
	for _, c := range []struct {
		p                pattern.Pattern
		kind             Kind
		lifespan, period int64
	}{
		{named("diehard"), Dies, 130, 0},
		{named("r-pentomino"), Settles, 1103, 0},
		{named("pentadecathlon"), Periodic, 0, 15},
		{named("gosper-gun"), Emits, 0, 30},
		{named("blinker-puffer"), Emits, 0, 8},
		{onTorus, Periodic, 0, 40},
	} {
		for seed := range uint64(6) {
			r := search(t, c.p, ample, randomClock(seed))
			period := r.Period
			if r.Emitter != nil {
				period = r.Emitter.Core.Period
			}
			if !r.Proved || r.Kind != c.kind || generationOf(r.Final) != c.lifespan || period != c.period {
				t.Errorf("clock %d: got %+v, want %+v", seed, r, c)
			}
		}
	}
}

// The definition of the lifespan: the generation after the last that is not the final objects.
func TestBothSchedulesAgreeWithTheReference(t *testing.T) {
	random := lifetest.Seeded(1)
	compared := 0
	for i := range 18 {
		r := must(rule.Parse([]string{"B3/S23", "B36/S125", "B2/S34H"}[i%3]))
		world := lifetest.Soup(random, 0, 0, 6, 6, 0.5)
		p := world.Pattern().WithRule(r)
		followed := must(Follow(t.Context(), analyzerFor(t, p), p, Limits{Generations: 512, Cells: 200}, nil))
		if followed.Kind != Settles {
			continue // the reference is too slow for more
		}
		compared++
		var lifespan int64
		for generation := range followed.Ash.Generation + 1 {
			if !slices.Equal(object.ShapeOf(world.Pattern()), followed.Ash.cellsAt(generation)) {
				lifespan = generation + 1
			}
			world = world.Step(r)
		}
		if lifespan > followed.Ash.Generation {
			t.Errorf("soup %d: the ash is not what the soup becomes", i)
		}
		if got := generationOf(search(t, p, ample, randomClock(1)).Final); got != lifespan {
			t.Errorf("soup %d: lifespan %d, want %d", i, got, lifespan)
		}
	}
	if compared < 12 {
		t.Errorf("only %d soups were compared", compared)
	}
}

func TestBothSchedulesGiveAnEmitterTheSameCode(t *testing.T) {
	p := lifetest.Picture("ooo.o\no....\n...oo\n.oo.o\no.o.o").Pattern()
	const blockLayingSwitchEngine = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
	for _, r := range []*Result{must(Follow(t.Context(), analyzerFor(t, p), p, ample, nil)), search(t, p, ample, time.Now)} {
		if r.Kind != Emits || r.Code != blockLayingSwitchEngine || r.Emitter.Core.Period != 288 {
			t.Errorf("got %+v", r)
		}
	}
}

func TestAshThatWillCollideHasNotSettled(t *testing.T) {
	for lane, want := range map[int64]bool{0: false, 12: true} {
		p := object.Sorted(append(object.ShapeOf(named("glider")), object.ShapeOf(named("block")).Moved(geom.Cell{X: 1000, Y: 1000 + lane})...)).Pattern()
		if ash := must(FindAsh(analyzerFor(t, p), p, 4)); len(ash.Objects) != 2 || ash.Settled() != want {
			t.Errorf("lane %d: got %+v", lane, ash)
		}
	}
	p := named("r-pentomino")
	if ash := must(FindAsh(analyzerFor(t, p), p, 4)); ash != nil {
		t.Errorf("an active pattern gave %+v", ash)
	}
}

func TestLimits(t *testing.T) {
	p := named("r-pentomino")
	for _, limits := range []Limits{{Generations: 1024, Cells: 1000}, {Generations: 4096, Cells: 50}} {
		if r := must(Follow(t.Context(), analyzerFor(t, p), p, limits, nil)); r.Kind != Unknown || r.Proved || r.Code == "" {
			t.Errorf("Follow within %+v: got %+v", limits, r)
		}
		if r := search(t, p, limits, randomClock(1)); r.Kind != Unknown || r.Proved {
			t.Errorf("Search within %+v: got %+v", limits, r)
		}
	}
}

func TestAContextThatHasEndedStopsBothSchedules(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p := named("r-pentomino")
	if _, err := Follow(ctx, analyzerFor(t, p), p, ample, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("Follow: %v", err)
	}
	if r := must(NewSearch(ctx, analyzerFor(t, p), p, Options{Limits: ample}).Run(time.Now)); r.Kind != Unknown {
		t.Errorf("Search: got %+v", r)
	}
}

func TestBisectFindsEveryBoundary(t *testing.T) {
	count := func(p pattern.Pattern, n int64) (pattern.Pattern, error) {
		return p.WithGeneration(big.NewInt(generationOf(p) + n)), nil
	}
	const low = 3
	for last := int64(low); last < 40; last++ {
		for want := int64(low); want <= last; want++ {
			passes := func(p pattern.Pattern) (bool, error) { return generationOf(p) >= want, nil }
			if got := must(bisect(count, must(count(pattern.Pattern{}, low)), last, passes)); generationOf(got) != want {
				t.Fatalf("up to %d: got %d, want %d", last, generationOf(got), want)
			}
		}
	}
}

func TestLocateCore(t *testing.T) {
	p := named("blinker-puffer").Move(big.NewInt(-500), big.NewInt(700))
	box, ok, err := LocateCore(t.Context(), p, 8, Limits{Generations: 1 << 10, Cells: 1000}, budget.New(1<<30), advance)
	if !ok || err != nil || box.Width.Int64() > 60 || p.Clip(box).Mass() < p.Mass()/2 {
		t.Errorf("got %v, %v, %v for a puffer in %v", box, ok, err, p.Bounds())
	}
	if _, ok, err := LocateCore(t.Context(), named("pulsar"), 3, Limits{Generations: 1 << 10, Cells: 1000}, budget.New(1<<30), advance); ok || err != nil {
		t.Errorf("an oscillator has a core: %v, %v", ok, err)
	}
}

func TestAffordableGenerations(t *testing.T) {
	// The gun has about 2,770 cells at 2^14 and 5,500 at 2^15, and 2,770 × 2^15 < 2^27 < 5,500 × 2^16.
	for name, want := range map[string]int64{"block": 1 << 17, "gosper-gun": 1 << 15, "max": 0} {
		if got := must(AffordableGenerations(named(name), 1<<27, advance)); got != want {
			t.Errorf("%s: got %d, want %d", name, got, want)
		}
	}
}

package engine

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

var (
	kinds = func() map[string]Kind {
		byName := map[string]Kind{}
		for kind, name := range Names() {
			byName[name] = Kind(kind)
		}
		return byName
	}()

	blinker = lifetest.Picture("ooo").Pattern()
	glider  = lifetest.Picture(".o. ..o ooo").Pattern()
	gun     = lifetest.Picture(`
		........................o...........
		......................o.o...........
		............oo......oo............oo
		...........o...o....oo............oo
		oo........o.....o...oo..............
		oo........o...o.oo....o.o...........
		..........o.....o.......o...........
		...........o...o....................
		............oo......................`).Pattern()
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func power(base, exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
}

func soup(id string, side int64) pattern.Pattern {
	return must(pattern.RandomSoup(id, side, side, 0.5))
}

func start(t *testing.T, p pattern.Pattern, o Options) *Runner {
	r := must(New(p, o))
	t.Cleanup(r.Close)
	return r
}

func later(t *testing.T, p pattern.Pattern, n *big.Int, o Options) pattern.Pattern {
	t.Helper()
	p, err := Advance(t.Context(), p, n, o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// checkWhole compares a Runner that was interrupted with an undisturbed run of one tile thread.
func checkWhole(t *testing.T, r *Runner, from pattern.Pattern) {
	t.Helper()
	want := later(t, from, r.Generation(), Options{Kind: Tile, Threads: 1})
	if r.Population().Cmp(want.Population()) != 0 || !r.Pattern().Equal(want) || r.Pattern().Generation().Cmp(r.Generation()) != 0 {
		t.Fatalf("generation %v has %v cells, want %v", r.Generation(), r.Population(), want.Population())
	}
}

// Threads are capped by the processors, and the tests want several on any machine.
func TestMain(m *testing.M) {
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 4))
	m.Run()
}

func TestSuite(t *testing.T) {
	for name, kind := range kinds {
		t.Run(name, func(t *testing.T) {
			lifetest.Suite(t, func(t *testing.T, p pattern.Pattern) func(int64) pattern.Pattern {
				r := start(t, p, Options{Kind: kind})
				return func(n int64) pattern.Pattern {
					if err := r.Advance(t.Context(), big.NewInt(n)); err != nil {
						t.Fatal(err)
					}
					return r.Pattern()
				}
			})
		})
	}
}

// These are large enough for the helpers to be started, and small caps make HashLife collect inside its jumps.
func TestThreadsAndCapsChangeNothing(t *testing.T) {
	p, n := soup("threads", 600), big.NewInt(333)
	want := later(t, p, n, Options{Kind: Tile, Threads: 1})
	for name, kind := range kinds {
		for _, o := range []Options{{Threads: 1, Budget: budget.New(1 << 20)}, {Threads: 2}, {Threads: 4, Budget: budget.New(3 << 20)}} {
			o.Kind = kind
			t.Run(fmt.Sprint(name, o.Threads), func(t *testing.T) {
				before := runtime.NumGoroutine()
				if !later(t, p, n, o).Equal(want) {
					t.Error("the cells differ")
				}
				if o.Budget.Used() != 0 {
					t.Errorf("%d bytes were not given back", o.Budget.Used())
				}
				for waited := 0; runtime.NumGoroutine() > before; waited++ { // they have returned, but may not be gone
					time.Sleep(time.Millisecond)
					if waited > 10_000 {
						t.Fatal("goroutines are left behind")
					}
				}
			})
		}
	}
}

func TestAnyHandOverChangesNothing(t *testing.T) {
	random := lifetest.Seeded(1)
	for i := range 8 {
		p := soup(fmt.Sprint(i), 1+random.Int64N(100))
		r := start(t, p, Options{})
		for range 6 {
			if err := r.Advance(t.Context(), big.NewInt(1+random.Int64N(300))); err != nil {
				t.Fatal(err)
			}
			kind, n := r.kind, big.NewInt(1+random.Int64N(300))
			r.policy.pace, r.policy.previousPace = 0, 0            // any trial wins
			r.policy.running, r.policy.loss = time.Hour, time.Hour // and none is called off
			r.runTrial(t.Context(), trial{kind.next(), time.Hour}, n, newReporter(r, n).report)
			if r.kind == kind {
				t.Fatal("the engine did not change")
			}
			checkWhole(t, r, p)
		}
	}
}

func TestHugeCounts(t *testing.T) {
	for _, kind := range []Kind{Auto, Hash, Stream} {
		o := Options{Kind: kind}
		for n, want := range map[*big.Int]string{power(10, 12): "166666666713", power(2, 100): "211275100038038233582783867604"} {
			if got := later(t, gun, n, o).Population().String(); got != want {
				t.Errorf("the gun at %v has %s cells, want %s", n, got, want)
			}
		}
		// Both counts are 10 modulo 30, and the gun adds five cells a period.
		googol := power(10, 100)
		want := new(big.Int).Sub(googol, power(10, 12))
		want.Div(want, big.NewInt(6)).Add(want, big.NewInt(166666666713))
		if got := later(t, gun, googol, o).Population(); got.Cmp(want) != 0 {
			t.Errorf("the gun at 10^100 has %v cells, want %v", got, want)
		}
		moved := new(big.Int).Rsh(googol, 2)
		if !later(t, glider, googol, o).Equal(glider.Move(moved, moved)) {
			t.Error("the glider is not where it should be at 10^100")
		}
	}
	odd := new(big.Int).Add(power(10, 30), big.NewInt(1))
	for name, kind := range kinds {
		if !later(t, blinker, odd, Options{Kind: kind}).Equal(lifetest.WorldOf(blinker).Step(rule.Rule{}).Pattern()) {
			t.Errorf("%s: the blinker is in the wrong phase", name)
		}
	}
}

func TestCellsTooFarApartForTiles(t *testing.T) {
	far := power(10, 30)
	p := glider.Combine(pattern.Union, glider.Move(far, nil))
	if _, err := Advance(t.Context(), p, big.NewInt(4), Options{Kind: Tile}); !errors.Is(err, pattern.ErrTooLarge) {
		t.Errorf("tiles gave %v", err)
	}
	if one := big.NewInt(1); !later(t, p, big.NewInt(4), Options{}).Equal(p.Move(one, one)) {
		t.Error("the gliders did not move")
	}
}

func TestOutOfMemoryLeavesAWholeGeneration(t *testing.T) {
	p := soup("seeds", 20).WithRule(must(rule.Parse("B2/S")))
	for name, kind := range kinds {
		t.Run(name, func(t *testing.T) {
			r := start(t, p, Options{Kind: kind, Budget: budget.New(300 << 10)})
			for range 2 {
				err := r.Advance(t.Context(), power(10, 9))
				if !errors.Is(err, budget.ErrOutOfMemory) || !strings.Contains(err.Error(), "generation "+r.Generation().String()) || r.Generation().Int64() < 100 {
					t.Fatalf("at generation %v: %v", r.Generation(), err)
				}
				checkWhole(t, r, p)
			}
		})
		t.Run(name+" with no room at all", func(t *testing.T) {
			r := start(t, p, Options{Kind: kind, Budget: budget.New(1)})
			if err := r.Advance(t.Context(), big.NewInt(1)); !errors.Is(err, budget.ErrOutOfMemory) || !r.Pattern().Equal(p) {
				t.Error(err)
			}
		})
	}
}

func TestCancelAndGoOn(t *testing.T) {
	p, target := soup("cancel", 400), big.NewInt(1000)
	for name, kind := range map[string]Kind{"tile": Tile, "hash": Hash, "stream": Stream} {
		t.Run(name, func(t *testing.T) {
			r := start(t, p, Options{Kind: kind})
			canceled := 0
			for polls := 2; r.Generation().Cmp(target) < 0; polls += 1 + polls/2 {
				err := r.Advance(lifetest.CancelAfter(t.Context(), polls), new(big.Int).Sub(target, r.Generation()))
				if errors.Is(err, context.Canceled) {
					canceled++
				} else if err != nil {
					t.Fatal(err)
				}
				checkWhole(t, r, p)
			}
			if canceled < 3 {
				t.Errorf("canceled only %d times", canceled)
			}
		})
	}
}

func TestProgressOnlyRises(t *testing.T) {
	for name, kind := range kinds {
		ctx, cancel := context.WithCancel(t.Context())
		var reports []float64
		r := start(t, soup("progress", 300).WithRule(must(rule.Parse("B34/S34"))), Options{Kind: kind, Progress: func(_ *big.Int, done float64) {
			reports = append(reports, done)
			if len(reports) == 3 {
				cancel()
			}
		}})
		if err := r.Advance(ctx, power(10, 9)); !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		if reports[0] < 0 || reports[0] > reports[1] || reports[1] > reports[2] || reports[2] <= 0 || reports[2] >= 1 {
			t.Errorf("%s: %v", name, reports)
		}
	}
}

// The cause is the cap, although the last engine to fail is the one that finds the cells too far apart.
func TestNeitherEngineFits(t *testing.T) {
	p := soup("apart", 300)
	p = p.Combine(pattern.Union, p.Move(power(10, 30), nil))
	r := start(t, p, Options{Budget: budget.New(20_000)})
	for range 3 {
		if err := r.Advance(t.Context(), big.NewInt(1)); !errors.Is(err, budget.ErrOutOfMemory) {
			t.Fatal(err)
		}
	}
}

// A trial begins with a copy, which must not hold up an interruption.
func TestCopyCanBeCanceledAnywhere(t *testing.T) {
	p := soup("copy", 7300) // enough nodes for either engine to look at its context
	for _, kind := range []Kind{Tile, Hash} {
		r := start(t, p, Options{Kind: kind})
		if err := r.open(t.Context()); err != nil {
			t.Fatal(err)
		}
		r.dropCopy()
		polls := 0
		for ; !r.hasCells; polls = 3*polls + 1 {
			if _, err := r.Snapshot(lifetest.CancelAfter(t.Context(), polls)); r.hasCells == errors.Is(err, context.Canceled) {
				t.Fatalf("engine %v, after %d polls: %v", kind, polls, err)
			}
		}
		if polls == 1 || !r.Pattern().Equal(p) {
			t.Errorf("engine %v was never canceled, or its copy is wrong", kind)
		}
	}
}

func TestReloadedHashLifeKeepsItsResults(t *testing.T) {
	const n = 1 << 10
	p := soup("reload", 100)
	r := start(t, p, Options{Kind: Hash})
	work := func() int64 {
		before := r.current.(*hash).work()
		if err := r.Advance(t.Context(), big.NewInt(n)); err != nil {
			t.Fatal(err)
		}
		checkWhole(t, r, p)
		return r.current.(*hash).work() - before
	}
	if err := r.open(t.Context()); err != nil {
		t.Fatal(err)
	}
	first := work()
	// The tiles give the same cells a tree with another corner.
	onTiles := later(t, p, big.NewInt(64), Options{Kind: Tile})
	if err := r.current.(*hash).reload(t.Context(), onTiles); err != nil {
		t.Fatal(err)
	}
	r.generation = onTiles.Generation()
	if again := work(); again > first/3 {
		t.Errorf("%d results were computed at first, and %d after the reload", first, again)
	}
}

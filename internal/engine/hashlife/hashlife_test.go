package hashlife

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// The tests of package engine compare HashLife with the reference and the tile engine.
// These reach the paths that a run seldom takes, and compare with one thread and ample memory.

const ample = 1 << 28

func unwatched(float64) error { return nil }

func soup(t *testing.T, side int64) pattern.Pattern {
	p, err := pattern.RandomSoup("hashlife", side, side, 0.5)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func loaded(t *testing.T, p pattern.Pattern, threads int, memory int64) *Engine {
	t.Helper()
	e, err := New(t.Context(), p, threads, budget.New(memory))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	return e
}

func cells(t *testing.T, e *Engine) pattern.Pattern {
	t.Helper()
	p, err := e.Copy(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func jump(t *testing.T, e *Engine, steps ...int) pattern.Pattern {
	t.Helper()
	for _, step := range steps {
		if err := e.Jump(t.Context(), step, unwatched); err != nil {
			t.Fatal(err)
		}
	}
	return cells(t, e)
}

func TestResultsOfOtherStepsAreNotMistaken(t *testing.T) {
	random := lifetest.Seeded(1)
	world := lifetest.Soup(random, -20, -20, 40, 40, 0.4)
	e := loaded(t, world.Pattern(), 1, ample)
	for i := range 30 {
		step := random.IntN(7)
		world = world.Advance(rule.Rule{}, 1<<step)
		if !jump(t, e, step).Equal(world.Pattern()) {
			t.Fatalf("jump %d, of 2^%d, is wrong", i, step)
		}
	}
}

// A cap that is enough for one thread is enough for any number.
func TestCollectingInsideOneJump(t *testing.T) {
	p := soup(t, 700)
	want := jump(t, loaded(t, p, 1, ample), 10)
	for _, threads := range []int{1, 3, 16} {
		for _, memory := range []int64{900 << 10, 2 << 20, 5 << 20} {
			t.Run(fmt.Sprint(threads, memory), func(t *testing.T) {
				e := loaded(t, p, threads, memory)
				if !jump(t, e, 10).Equal(want) || !e.collected || e.budget.Used() > memory {
					t.Errorf("%v cells, want %v; collected: %v; %d bytes", cells(t, e).Population(), want.Population(), e.collected, e.budget.Used())
				}
			})
		}
	}
}

func TestStoppedJumpsLeaveNoTrace(t *testing.T) {
	p, random := soup(t, 400), lifetest.Seeded(2)
	plain, e := loaded(t, p, 1, ample), loaded(t, p, 4, 4<<20)
	for i := range 6 {
		before, polls := cells(t, e), 1+random.IntN(12)
		err := e.Jump(t.Context(), 20, func(float64) error {
			polls--
			if polls < 0 {
				return context.Canceled
			}
			return nil
		})
		if i%2 == 0 {
			e.DropResults()
		}
		if !errors.Is(err, context.Canceled) || !cells(t, e).Equal(before) {
			t.Fatalf("a stopped jump gave %v, or changed the cells", err)
		}
		if step := random.IntN(7); !jump(t, e, step).Equal(jump(t, plain, step)) {
			t.Fatalf("a jump of 2^%d is wrong after one that was stopped", step)
		}
	}
}

func TestDropResultsKeepsOnlyTheCells(t *testing.T) {
	e := loaded(t, soup(t, 200), 1, ample)
	p := jump(t, e, 10)
	fresh, before := loaded(t, p, 1, ample), e.budget.Used()
	e.DropResults()
	if e.budget.Used() > before/10 || !cells(t, e).Equal(p) || !jump(t, e, 8).Equal(jump(t, fresh, 8)) {
		t.Errorf("%d bytes before, or the cells are wrong", before)
	}
}

// A caller's function may panic, or end its goroutine as t.Fatal does. Helpers
// that ran on would read the memory that a deferred Close unmaps.
func TestNoHelperOutlivesItsCaller(t *testing.T) {
	p := soup(t, 600)
	e, ended := loaded(t, p, 4, ample), make(chan bool)
	go func() {
		defer close(ended)
		t.Error("no helper was started:", e.Jump(t.Context(), 20, func(float64) error {
			if e.shared {
				runtime.Goexit()
			}
			return nil
		}))
	}()
	<-ended
	if e.shared {
		t.Fatal("the helpers are still running")
	}
	if !jump(t, e, 6).Equal(jump(t, loaded(t, p, 1, ample), 6)) {
		t.Error("the next jump is wrong")
	}
}

func TestTallRootsGetNarrowBatches(t *testing.T) {
	const step = 3000
	glider, way := lifetest.Picture(".o. ..o ooo").Pattern(), geom.Pow2(step-2)
	e := loaded(t, glider, 1, 16<<20)
	jump(t, e, 3)
	if e.widest != widestBatch {
		t.Errorf("a low root has batches of %d", e.widest)
	}
	way.Add(way, big.NewInt(2))
	if !jump(t, e, step).Equal(glider.Move(way, way)) || e.width > widestBatch/4 {
		t.Errorf("the glider is out of place, or batches of %d are too wide", e.width)
	}
}

// The small cap makes collections change the ids under the cache of counts.
func TestPopulationMakesNoCopy(t *testing.T) {
	p := soup(t, 300)
	e, plain := loaded(t, p, 1, 1<<20), loaded(t, p, 1, ample)
	for step := range 11 {
		if err := e.Jump(t.Context(), step, unwatched); err != nil {
			t.Fatal(err)
		}
		if got, want := e.Population(), jump(t, plain, step).Population(); got.Cmp(want) != 0 || e.exported != nil {
			t.Fatalf("jump %d: %v cells, want %v; %d nodes were copied", step, got, want, len(e.exported))
		}
	}
}

func TestPopulationOfAFullSquare(t *testing.T) {
	var rows pattern.Leaf
	for y := range rows {
		rows[y] = 1<<32 - 1
	}
	for n := pattern.NewLeaf(&rows); n.Level < 70; n = pattern.NewBranch([4]*pattern.Node{n, n, n, n}) {
		e := loaded(t, pattern.New(n, new(big.Int), new(big.Int)), 1, ample)
		if got := e.Population(); got.Cmp(geom.Pow2(2*n.Level)) != 0 {
			t.Errorf("level %d has %v cells", n.Level, got)
		}
	}
}

// Other work takes most of the cap after the engine has started.
func TestNodesAreReservedFromASharedBudget(t *testing.T) {
	const others = 30 << 20
	p, whole := soup(t, 400), budget.New(32<<20)
	e, err := New(t.Context(), p, 2, whole.UpTo(whole.Limit()))
	if err != nil {
		t.Fatal(err)
	}
	if err := whole.Reserve(others); err != nil {
		t.Fatal(err)
	}
	if !jump(t, e, 10).Equal(jump(t, loaded(t, p, 1, ample), 10)) || !e.collected || whole.Used() != others+e.bytes() {
		t.Errorf("collected: %v; %d bytes are reserved for %d, or the cells are wrong", e.collected, whole.Used()-others, e.bytes())
	}
	e.Close()
	if whole.Used() != others {
		t.Errorf("%d bytes were not given back", whole.Used()-others)
	}
}

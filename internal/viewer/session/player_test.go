package session

import (
	"errors"
	"math/big"
	"testing"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

var (
	glider    = drawn(".o. ..o ooo")
	pentomino = drawn(".oo oo. .o.")
	block     = drawn("oo oo")
	farFuture = geom.Pow2(50)
)

func newPlayer(t *testing.T, start life.Pattern, options life.Options) *Player {
	t.Helper()
	p := NewPlayer(t.Context(), start, options)
	t.Cleanup(p.Close)
	return p
}

func await(t *testing.T, p *Player, done func(*State) bool) *State {
	t.Helper()
	timeout := time.After(time.Minute)
	for {
		state := p.State()
		if done(state) {
			return state
		}
		select {
		case <-state.Outdated:
		case <-timeout:
			t.Fatalf("still at generation %v: %+v", state.Pattern.Generation(), state)
		}
	}
}

func arrived(s *State) bool { return s.Target == nil }

func expect(t *testing.T, p *Player, generation int, want life.Pattern) {
	t.Helper()
	got := await(t, p, arrived)
	if got.Err != nil || got.Pattern.Generation().Int64() != int64(generation) || !got.Pattern.Equal(want) {
		t.Fatalf("generation %v has %v cells (error %v), want generation %d with %v",
			got.Pattern.Generation(), got.Pattern.Population(), got.Err, generation, want.Population())
	}
}

func after(p life.Pattern, generations int) life.Pattern {
	tree := pattern.Pattern(p)
	return life.Pattern(lifetest.WorldOf(tree).Advance(tree.Rule(), generations).Pattern())
}

func drawn(rows string) life.Pattern { return life.Pattern(lifetest.Picture(rows).Pattern()) }

func add(t *testing.T, p *Player, cells life.Pattern, x, y int64) life.Pattern {
	t.Helper()
	err := p.Edit(func(shown life.Pattern) life.Pattern {
		return shown.Union(cells.MoveBig(big.NewInt(x), big.NewInt(y)))
	})
	if err != nil {
		t.Fatal(err)
	}
	return p.State().Pattern
}

func TestAnyWalkShowsTheRightGeneration(t *testing.T) {
	generations := []life.Pattern{pentomino}
	for range 400 {
		generations = append(generations, after(generations[len(generations)-1], 1))
	}
	p, random, at := newPlayer(t, pentomino, life.Options{}), lifetest.Seeded(1), 0
	for range 300 {
		switch random.IntN(8) {
		case 0:
			at = random.IntN(300)
			p.GoTo(big.NewInt(int64(at)))
		case 1:
			at = 0
			p.Reset()
		case 2, 3, 4:
			at++
			p.Step()
		default:
			at = max(at-1, 0)
			p.StepBack()
		}
		// Mostly the next key comes before the engine is done.
		if random.IntN(3) == 0 {
			expect(t, p, at, generations[at])
		}
	}
}

func TestPauseStopsAtTheGenerationShown(t *testing.T) {
	p := newPlayer(t, pentomino, life.Options{})
	p.SetSpeed(8)
	p.Toggle()
	await(t, p, func(s *State) bool { return s.Pattern.Generation().Int64() >= 20 })
	p.Toggle()
	at := int(p.State().Pattern.Generation().Int64())
	p.Step()
	expect(t, p, at+1, after(pentomino, at+1))
}

func TestSpeedEndsInDoubling(t *testing.T) {
	p := newPlayer(t, glider, life.Options{})
	for range 40 {
		p.Slower()
	}
	if got := p.State().Speed.String(); got != "1/s" {
		t.Errorf("the slowest speed is %s", got)
	}
	for range 40 {
		p.Faster()
	}
	if got := p.State().Speed; got != Doubling || got.step(100).Cmp(new(big.Int).Lsh(got.step(0), 100)) != 0 {
		t.Errorf("the fastest speed is %s, with steps %v and %v", got, got.step(0), got.step(100))
	}
}

func TestEditsLieOnTheTimeline(t *testing.T) {
	p := newPlayer(t, glider, life.Options{})
	p.GoTo(big.NewInt(10))
	expect(t, p, 10, after(glider, 10))
	edited := add(t, p, pentomino, -20, 0)
	p.GoTo(big.NewInt(50))
	expect(t, p, 50, after(edited, 40))
	p.GoTo(big.NewInt(9))
	expect(t, p, 9, after(glider, 9))
	p.GoTo(big.NewInt(11))
	expect(t, p, 11, after(edited, 1))

	// A step applies the rule and nothing else, and the edit that it drops can be had back.
	p.GoTo(big.NewInt(9))
	expect(t, p, 9, after(glider, 9))
	p.Step()
	expect(t, p, 10, after(glider, 10))
	p.Undo()
	p.GoTo(big.NewInt(12))
	expect(t, p, 12, after(edited, 2))

	p.Reset()
	expect(t, p, 0, glider)
	if furthest := p.State().Furthest; furthest.Sign() != 0 {
		t.Errorf("after a reset generation %v has been passed", furthest)
	}
	p.Undo()
	expect(t, p, 12, after(edited, 2))
}

func TestUndoAndRedo(t *testing.T) {
	p := newPlayer(t, glider, life.Options{})
	edited := add(t, p, block, 30, 0)
	if err := p.Open(pentomino); err != nil {
		t.Fatal(err)
	}
	p.Step()
	expect(t, p, 1, after(pentomino, 1))
	p.Undo()
	expect(t, p, 0, pentomino)
	p.Undo()
	expect(t, p, 0, edited)
	p.Undo()
	p.Undo()
	expect(t, p, 0, glider)
	p.Redo()
	p.Redo()
	p.Redo()
	expect(t, p, 1, after(pentomino, 1))
	p.Undo()
	add(t, p, block, 40, 0)
	if s := p.State(); s.CanRedo || !s.CanUndo {
		t.Errorf("after an edit CanUndo is %v and CanRedo is %v", s.CanUndo, s.CanRedo)
	}
}

func TestRefusedEditChangesNothing(t *testing.T) {
	p := newPlayer(t, glider.MoveBig(big.NewInt(100), big.NewInt(0)), life.Options{Memory: 1 << 20})
	before := p.State().Pattern
	torus, _ := life.ParseRule("B3/S23:T10,10")
	if p.Edit(func(shown life.Pattern) life.Pattern { return shown.WithRule(torus) }) == nil {
		t.Error("cells were left off the grid")
	}
	soup, _ := life.RandomSoup("large", 1500, 1500, 0.5)
	if err := p.Open(soup); !errors.Is(err, life.ErrOutOfMemory) {
		t.Errorf("opening a pattern past the budget: %v", err)
	}
	if s := p.State(); !patterns.Identical(s.Pattern, before) || s.CanUndo {
		t.Error("the pattern changed")
	}
}

func TestLongJumpShowsProgressAndCanBeCanceled(t *testing.T) {
	// The tile engine computes every generation, so this jump never ends.
	ship, _ := life.Named("loafer")
	p := newPlayer(t, ship, life.Options{Engine: life.Tile})
	p.GoTo(farFuture)
	await(t, p, func(s *State) bool { return s.Slow })
	p.Pause()
	if target := p.State().Target; target != nil {
		t.Errorf("still going to %v", target)
	}
	got := await(t, p, func(s *State) bool { return s.Engine != "" }).Pattern
	if want, err := ship.Advance(got.Generation().Int64()); err != nil || !want.Equal(got) {
		t.Errorf("generation %v is wrong", got.Generation())
	}
}

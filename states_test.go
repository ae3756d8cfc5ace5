package life_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

func inStates(t *testing.T, rule string, cells [][]int) life.Pattern {
	t.Helper()
	r, err := life.ParseRule(rule)
	if err != nil {
		t.Fatal(err)
	}
	p, err := life.FromStates(cells, r)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestStatesAreReadSetAndCounted(t *testing.T) {
	cells := [][]int{{2, 1, 0}, {3, 4, 5}, {6, 2, 2}}
	for rule, population := range map[string]int64{"LifeHistory": 3, "345/2/7": 1} {
		p := inStates(t, rule, cells)
		if got, err := p.StateMatrix(); err != nil || !reflect.DeepEqual(got, cells) {
			t.Errorf("%s: the matrix is %v, %v", rule, got, err)
		}
		if p.Population().Int64() != population || p.InState(2).Population().Int64() != 3 || p.State(2, 1) != 5 {
			t.Errorf("%s: %v live, %v in state 2, and (2, 1) is %d", rule, p.Population(), p.InState(2).Population(), p.State(2, 1))
		}
		var window [6]byte
		if err := p.CopyStatesTo(window[:], 1, 1, 3, 2); err != nil || window != [6]byte{4, 5, 0, 2, 2, 0} {
			t.Errorf("%s: the window is %v, %v", rule, window, err)
		}
		q, err := p.WithState(0, 0, 4)
		if err != nil || q.State(0, 0) != 4 || q.Equal(p) || q.Key() == p.Key() {
			t.Errorf("%s: a changed mark went unnoticed: %v", rule, err)
		}
		if _, err := p.WithState(0, 0, 7); err == nil || !strings.Contains(err.Error(), "state 7") {
			t.Errorf("%s: state 7 gave %v", rule, err)
		}
		if moved := p.Move(-40, 9); moved.State(-40, 11) != 6 || moved.Canonical().Key() != p.Canonical().Key() {
			t.Errorf("%s: the marks did not move", rule)
		}
	}
}

func TestCountStates(t *testing.T) {
	random := lifetest.Seeded(1)
	for _, text := range []string{"Life", "LifeHistory", "/2/3", "345/2/256"} {
		r, err := rule.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		states := lifetest.Soup(random, -70, -9, 150, 100, 0.5).RandomStates(random, r)
		want := map[int]*big.Int{}
		for _, state := range states {
			want[state] = new(big.Int).Add(cmp.Or(want[state], new(big.Int)), big.NewInt(1<<10))
		}
		p := life.Pattern(states.Pattern(r))
		for i := range uint(10) {
			p = p.Union(p.MoveBig(new(big.Int).Lsh(big.NewInt(1), 100+i), nil))
		}
		if got, err := p.CountStates(t.Context(), life.Options{}); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: the counts are %v (%v), want %v", text, got, err, want)
		}
		if _, err := p.CountStates(t.Context(), life.Options{Memory: 1000}); !errors.Is(err, life.ErrOutOfMemory) {
			t.Errorf("%s: counting in 1000 bytes gave %v", text, err)
		}
	}
	if got, err := (life.Pattern{}).CountStates(t.Context(), life.Options{}); err != nil || len(got) > 0 {
		t.Errorf("the empty pattern has %v (%v)", got, err)
	}
}

// The long step takes the board's cells through another engine and back, at an odd generation.
func TestStatesOnABoardAndInAUniverse(t *testing.T) {
	const width, height = 5, 4
	random := lifetest.Seeded(2)
	for _, text := range []string{"345/2/4", "23/3/256", "LifeHistory", "B03/S23"} {
		r, err := rule.Parse(text + ":T5,4")
		if err != nil {
			t.Fatal(err)
		}
		board, boardErr := life.NewBoard(width, height, life.Wrap)
		u, err := life.NewUniverse(life.Pattern{}.WithRule(life.Rule(r)), life.Options{})
		if err := errors.Join(boardErr, err, board.SetRule(life.Rule(r))); err != nil {
			t.Fatal(err)
		}
		defer u.Close()
		if board.SetState(0, 0, r.States()) == nil || u.SetState(0, 0, -1) == nil || u.SetState(width, 0, r.States()-1) == nil {
			t.Errorf("%s: a state that the rule lacks, or a cell off the grid, was taken", text)
		}
		want, generation := lifetest.States{}, 0
		for _, n := range []int{1, 4098, 2, 0} {
			for cell, state := range lifetest.Soup(random, -2, -2, width, height, 0.4).RandomStates(random, r) {
				want[cell] = state
				err = errors.Join(err, board.SetState(int(cell.X)+2, int(cell.Y)+2, state), u.SetState(cell.X, cell.Y, state))
			}
			want = want.Advance(r, generation, n)
			generation += n
			var onBoard, inUniverse [width * height]byte
			err = errors.Join(err, board.Step(n), board.CopyStatesTo(onBoard[:]),
				u.Advance(t.Context(), int64(n)), u.CopyStatesTo(inUniverse[:], -2, -2, width, height))
			if err != nil || onBoard != inUniverse {
				t.Fatalf("%s: the board has %v and the universe %v (%v)", text, onBoard, inUniverse, err)
			}
			for i, copied := range onBoard {
				cell := geom.Cell{X: int64(i%width - 2), Y: int64(i/width - 2)}
				if state := want[cell]; int(copied) != state || board.State(i%width, i/width) != state || u.State(cell.X, cell.Y) != state {
					t.Fatalf("%s: %v is not in state %d at generation %d", text, cell, state, generation)
				}
			}
		}
	}
}

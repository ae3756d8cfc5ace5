package session

import (
	"encoding/json"
	"errors"
	"math/big"
	"slices"
	"testing"

	"github.com/boundless-life/life"
)

func expectSelection(t *testing.T, p *Player, want string) {
	t.Helper()
	got := "nothing"
	if area := p.State().Selection; area != nil {
		got = area.String()
	}
	if got != want {
		t.Fatalf("the selection is %s, want %s", got, want)
	}
}

func TestUndoAfterARunReturnsToWhereItBegan(t *testing.T) {
	p := newPlayer(t, life.Pattern{}, life.Options{})
	add(t, p, glider, 0, 0)
	p.Select(new(life.NewRect(0, 0, 3, 3)))
	for range 4 {
		p.Step()
	}
	expect(t, p, 4, glider.Move(1, 1))
	p.Select(nil)
	p.Undo()
	expect(t, p, 0, glider)
	expectSelection(t, p, "3×3 at (0, 0)")
	p.Redo()
	expect(t, p, 4, glider.Move(1, 1))
	expectSelection(t, p, "nothing")

	// A run that Reset has taken back is no step.
	p.Undo()
	p.Step()
	expect(t, p, 1, after(glider, 1))
	p.Reset()
	expectSelection(t, p, "nothing")
	p.Undo()
	expect(t, p, 0, life.Pattern{})
}

func TestAHeldKeyIsOneMove(t *testing.T) {
	p := newPlayer(t, glider, life.Options{})
	edited := add(t, p, block, 10, 0)
	p.Select(new(glider.Bounds()))
	for range 2 * maxUndo {
		if err := p.Nudge(big.NewInt(1), new(big.Int)); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, p, 0, glider.Move(2*maxUndo, 0).Union(block.Move(10, 0)))
	p.Undo()
	expect(t, p, 0, edited)
	expectSelection(t, p, "3×3 at (0, 0)")
	p.Undo()
	expect(t, p, 0, glider)
}

func TestResetKeepsTheRuleAndANewGridDeselects(t *testing.T) {
	start := glider.Move(100, 0)
	p := newPlayer(t, start, life.Options{})
	p.Step()
	expect(t, p, 1, after(start, 1))
	p.Select(new(start.Bounds()))
	torus, _ := life.ParseRule("B36/S23:T20,20")
	if err := p.Edit(func(shown life.Pattern) life.Pattern { return shown.WithRule(torus).Centered() }); err != nil {
		t.Fatal(err)
	}
	expectSelection(t, p, "nothing")
	p.Reset()
	expect(t, p, 0, glider.Centered())
	if got := p.State().Pattern.Rule(); got != torus {
		t.Errorf("the rule is %v", got)
	}
}

func TestSamplesKeepThePeakAndTheGaps(t *testing.T) {
	p := newPlayer(t, pentomino, life.Options{})
	for range 1500 {
		p.Step()
		await(t, p, arrived)
	}
	p.GoTo(big.NewInt(2000))
	all := await(t, p, arrived).Samples
	highest := slices.MaxFunc(all, func(a, b Sample) int { return a.Population.Cmp(b.Population) })
	if highest.Population.Int64() != 319 || highest.Generation.Int64() != 821 {
		t.Errorf("the highest sample is %v", highest)
	}
	for i := 1; i < len(all); i++ {
		if all[i].Continues(all[i-1]) == (i == len(all)-1) {
			t.Errorf("from %v to %v, only a jump must leave a gap", all[i-1], all[i])
		}
	}
}

func TestUndoOfARunKeepsTheSamples(t *testing.T) {
	p := newPlayer(t, pentomino, life.Options{})
	for i := range 10 {
		if i == 5 {
			add(t, p, block, 50, 0)
		}
		p.Step()
		await(t, p, arrived)
	}
	for _, restore := range []func(){p.Undo, p.Redo} {
		restore()
		if s := p.State(); len(s.Samples) != 11 {
			t.Errorf("at generation %v the samples are %v", s.Pattern.Generation(), s.Samples)
		}
	}
}

func TestSnapshotKeepsTheHistory(t *testing.T) {
	soup, _ := life.RandomSoup("snapshot", 200, 200, 0.5)
	soup = soup.WithName("Soup").WithComments("A comment")
	p := newPlayer(t, soup, life.Options{})
	for i := range int64(20) {
		add(t, p, block, -10, 5*i)
	}
	edited := p.State().Pattern
	p.GoTo(big.NewInt(2))
	expect(t, p, 2, after(edited, 2))
	if err := p.Paste(block, big.NewInt(50), big.NewInt(50)); err != nil {
		t.Fatal(err)
	}
	if _, err := p.Snapshot(1000); !errors.Is(err, life.ErrTooLarge) {
		t.Errorf("with too little room: %v", err)
	}
	// A soup takes 7 kB, so only versions that share their nodes fit.
	snapshot, err := p.Snapshot(30_000)
	text, _ := json.Marshal(snapshot)
	var read Snapshot
	q := newPlayer(t, glider, life.Options{})
	if err := errors.Join(err, json.Unmarshal(text, &read), q.Restore(read), q.Clear()); err != nil {
		t.Fatal(err)
	}
	expect(t, q, 2, after(edited, 2)) // the pasted block was still floating
	for range 23 {
		q.Undo()
	}
	expect(t, q, 0, soup)
	if s := q.State(); s.CanUndo || s.Pattern.Name() != "Soup" || len(s.Pattern.Comments()) != 1 {
		t.Errorf("the first version is %+v", s)
	}
	if q.Restore(Snapshot{}) == nil {
		t.Error("an empty snapshot was restored")
	}
}

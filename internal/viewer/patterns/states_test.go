package patterns

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

func mustRule(t *testing.T, text string) life.Rule {
	t.Helper()
	r, err := life.ParseRule(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func row(t *testing.T, ruleText string, states ...int) life.Pattern {
	t.Helper()
	p, err := life.FromStates([][]int{states}, mustRule(t, ruleText))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestCellReportKnowsTheStates(t *testing.T) {
	random := lifetest.Seeded(3)
	for _, text := range []string{"LifeHistory", "B2/S34HHistory", "B3/S23History:T8,8", "345/2/4", "/2/3", "B026/S1", "B026/S1:P8,8", "AntiLife"} {
		r := rule.Rule(mustRule(t, text))
		for generation := range 2 {
			states := lifetest.Soup(random, -4, -4, 8, 8, 0.6).RandomStates(random, r)
			p := life.Pattern(states.Pattern(r).WithGeneration(geom.Big(generation)))
			next := life.Pattern(states.Advance(r, generation, 1).Pattern(r).WithGeneration(geom.Big(generation + 1)))
			for i := range int64(64) {
				x, y := i%8-4, i/8-4
				got := DescribeCell(p, big.NewInt(x), big.NewInt(y))
				lives := strings.HasPrefix(got.Next, "Survives") || strings.HasPrefix(got.Next, "Is born")
				ages := r.Family() == rule.Generations && next.State(x, y) > 2
				if lives != (next.Alive(x, y) != liveBackground(tree(next))) ||
					ages != strings.HasPrefix(got.Next, fmt.Sprint("Goes on to state ", next.State(x, y))) {
					t.Errorf("%s at generation %d: %+v, but it becomes %d", text, generation, got, next.State(x, y))
				}
			}
		}
	}
}

func TestMarksAreKeptAndCounted(t *testing.T) {
	p := row(t, "LifeHistory", 1, 2, 3, 4, 5, 6, 6)
	unmarked := life.Pattern(tree(p).WithCells(tree(p).Plane(0)))
	if Identical(p, unmarked) || Identical(unmarked, p) || !Identical(p, p) {
		t.Error("Identical overlooks the marks")
	}
	var with, without Footprint
	with.Add(p)
	without.Add(unmarked)
	if with.Bytes() != 3*without.Bytes() {
		t.Errorf("three planes take %d bytes, and one %d", with.Bytes(), without.Bytes())
	}

	written, read := NewArchive(1<<20), new(Archive)
	written.Add([]life.Pattern{unmarked, p})
	text, _ := json.Marshal(written)
	err := json.Unmarshal(text, read)
	all, unpackErr := read.Patterns()
	if err != nil || unpackErr != nil || !all[0].Equal(unmarked) || !all[1].Equal(p) {
		t.Errorf("the archive gives %v (%v, %v)", all, err, unpackErr)
	}
}

func TestOverlay(t *testing.T) {
	got := Overlay(row(t, "LifeHistory", 1, 1, 2, 2, 4).WithName("Under"), row(t, "LifeHistory", 3, 2, 1, 6, 0, 2))
	if !got.Equal(row(t, "LifeHistory", 3, 1, 1, 6, 4, 2)) || got.Name() != "Under" {
		t.Errorf("got %v", got)
	}
}

func TestMismatch(t *testing.T) {
	strobing := row(t, "B026/S1", 1)
	odd := strobing.WithGeneration(big.NewInt(7))
	for _, test := range []struct {
		into, piece life.Pattern
		ending      string
	}{
		{row(t, "LifeHistory"), row(t, "Life", 1), ""},
		{row(t, "Life"), row(t, "LifeHistory", 1), ""},
		{row(t, "StarWars"), row(t, "Life", 1), "run in 345/2/4"},
		{row(t, "Life"), row(t, "StarWars", 1, 2), "without the states that it lacks"},
		{odd, Detached(odd), ""},
		{strobing, Detached(odd), "step once and paste again"},
	} {
		if got := Mismatch(test.into, test.piece); !strings.HasSuffix(got, test.ending) || (got == "") != (test.ending == "") {
			t.Errorf("%v in %v: %q", test.piece.Rule(), test.into.Rule(), got)
		}
	}
}

package soup

import (
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

func classifierFor(t testing.TB, ruleText string) *Classifier {
	t.Helper()
	r, err := rule.Parse(ruleText)
	if err != nil {
		t.Fatal(err)
	}
	s, err := NewClassifier(t.Context(), r, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Between them these have gliders, other ships, long periods and growth.
var rules = []string{"B3/S23", "B36/S23", "B368/S245", "B38/S23", "B3/S2-i34q", "B2-a/S12", "B2/S34H", "B36/S125", "B3678/S34678"}

// runOn runs a soup to its end and then some more, so that ships that were
// wrongly thought to have escaped would show. It returns the start.
func (s *Classifier) runOn(id string) life.Pattern {
	s.load(pattern.Soup(id))
	for more, room := 200, s.run() <= cycling; more > 0 && room; more-- {
		room = s.step()
	}
	return life.Pattern(pattern.Soup(id).WithRule(s.rule))
}

func (s *Classifier) mustHold(t *testing.T, want life.Pattern) {
	t.Helper()
	if !s.pattern().Equal(pattern.Pattern(want)) {
		t.Fatalf("%v: wrong cells in generation %d", s.rule, s.generation())
	}
}

func TestBoardAgreesWithTheEngines(t *testing.T) {
	for _, ruleText := range rules {
		s, soups, removed := classifierFor(t, ruleText), 40, 0
		if s.rule.IsLife() {
			soups = 1000
		}
		for n := range soups {
			start := s.runOn(fmt.Sprint("arena", n))
			s.mustHold(t, must(start.Advance(s.generation())))
			removed += len(s.ships)
		}
		if s.rule.IsLife() && removed < soups {
			t.Errorf("only %d ships were removed from %d soups", removed, soups)
		}
	}
}

// Random rules grow, and send out ships, at the speed of light.
func TestBoardAgreesWithTheReference(t *testing.T) {
	random := lifetest.Seeded(1)
	for n := range 25 {
		s, soup := must(NewClassifier(t.Context(), lifetest.RandomRule(random), nil)), pattern.Soup(fmt.Sprint("reference", n))
		want := lifetest.WorldOf(soup).Advance(s.rule, 10*stride)
		s.load(soup)
		s.stepTo(10)
		if s.round != 10 {
			t.Fatalf("%v: the board stopped in round %d", s.rule, s.round)
		}
		s.mustHold(t, life.Pattern(want.Pattern()))
		start := s.runOn(fmt.Sprint("reference", n))
		s.mustHold(t, must(start.Advance(s.generation())))
	}
}

func TestBoardAgreesWithGolly(t *testing.T) {
	path := filepath.Join(t.TempDir(), "soup.rle")
	for _, ruleText := range rules {
		s := classifierFor(t, ruleText)
		for n := range 3 {
			if err := os.WriteFile(path, fmt.Append(nil, s.runOn(fmt.Sprint("golly", n))), 0o600); err != nil {
				t.Fatal(err)
			}
			s.mustHold(t, must(life.ReadFile(lifetest.InGolly(t, path, big.NewInt(s.generation())))))
		}
	}
}

func BenchmarkClassify(b *testing.B) {
	s := classifierFor(b, "B3/S23")
	for n := 0; b.Loop(); n++ {
		if _, err := s.Classify(pattern.Soup(fmt.Sprint("benchseed", n))); err != nil {
			b.Fatal(err)
		}
	}
}

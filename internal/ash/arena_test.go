package ash

import (
	"fmt"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

func sifterFor(t testing.TB, ruleText string) *Sifter {
	t.Helper()
	r, err := rule.Parse(ruleText)
	if err != nil {
		t.Fatal(err)
	}
	s, err := NewSifter(r)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func soupOf(id string) *Soup {
	soup := pattern.SoupRows(id)
	return &soup
}

// Between them these have gliders, other ships, long periods and growth.
var rules = []string{"B3/S23", "B36/S23", "B368/S245", "B38/S23", "B3/S2-i34q", "B2-a/S12", "B2/S34H", "B36/S125"}

func TestArenaHoldsTheRealPattern(t *testing.T) {
	for _, ruleText := range rules {
		s, soups, lifted := sifterFor(t, ruleText), 40, 0
		if s.rule.IsLife() {
			soups = 2000
		}
		for n := range soups {
			id := fmt.Sprint("arena", n)
			s.load(soupOf(id))
			if s.run() > cycling {
				continue
			}
			lifted += len(s.ships)
			// Ships that were wrongly thought to have escaped would show later.
			for range 100 {
				if !s.step() {
					break
				}
			}
			want, err := life.Pattern(pattern.Soup(id).WithRule(s.rule)).Advance(int64(s.round * stride))
			if err != nil {
				t.Fatal(err)
			}
			if !s.pattern().Equal(pattern.Pattern(want)) {
				t.Fatalf("%s, soup %s: wrong cells in generation %d", ruleText, id, s.round*stride)
			}
		}
		if s.rule.IsLife() && lifted < soups {
			t.Errorf("only %d ships were lifted from %d soups", lifted, soups)
		}
	}
}

func TestRoundsToMeetAgreesWithMovingTheBox(t *testing.T) {
	random := lifetest.Seeded(1)
	between := func(least, most int) int { return least + random.IntN(most-least+1) }
	anyBox := func() box {
		return box{0, 0, between(1, 9), between(1, 9)}.moved(between(-30, 30), between(-30, 30))
	}
	for range 50_000 {
		moving, fixed, dx, dy := anyBox(), anyBox(), between(-4, 4), between(-4, 4)
		want := never
		for rounds := 100; rounds >= 0; rounds-- {
			if moving.moved(rounds*dx, rounds*dy).gap(fixed) < apart {
				want = rounds
			}
		}
		if got := roundsToMeet(moving, fixed, dx, dy); got != want {
			t.Fatalf("%v by (%d, %d) meets %v after %d rounds, want %d", moving, dx, dy, fixed, got, want)
		}
	}
}

func BenchmarkSift(b *testing.B) {
	s := sifterFor(b, "B3/S23")
	for n := 0; b.Loop(); n++ {
		if _, err := s.Sift(soupOf(fmt.Sprint("benchseed", n))); err != nil {
			b.Fatal(err)
		}
	}
}

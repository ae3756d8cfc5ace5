package catalog

import (
	"slices"
	"strings"
	"testing"
)

func TestLookupIgnoresCaseAndPunctuation(t *testing.T) {
	for typed, want := range map[string]string{
		"glider": "Glider", "GOSPER GUN": "Gosper glider gun", "koks-galaxy": "Kok's galaxy",
		"Kok’s Galaxy": "Kok's galaxy", "rpentomino": "R-pentomino", "lwss": "Lightweight spaceship",
		"bob": "", "": "", "-": "",
	} {
		if e, ok := Lookup(typed); e.Name != want || ok != (want != "") {
			t.Errorf("Lookup(%q) = %q, %v; want %q", typed, e.Name, ok, want)
		}
	}
}

func TestEveryNameLeadsToItsOwnEntry(t *testing.T) {
	for e := range All() {
		for _, name := range append([]string{e.Name, e.Slug()}, e.Aliases...) {
			if found, _ := Lookup(name); found.Name != e.Name {
				t.Errorf("%q leads to %q, not %q", name, found.Name, e.Name)
			}
		}
	}
}

func TestSuggest(t *testing.T) {
	for typed, want := range map[string]string{
		"glidre": "glider", "acron": "acorn", "gospers-gun": "gosper-glider-gun", "pentadec": "pentadecathlon",
	} {
		if got := Suggest(typed); len(got) == 0 || got[0] != want {
			t.Errorf("Suggest(%q) = %q, want %q first", typed, got, want)
		}
	}
	for _, typed := range []string{"", "1000", strings.Repeat("q", 1<<16)} {
		if got := Suggest(typed); got != nil {
			t.Errorf("Suggest(%.20q) = %q, want none", typed, got)
		}
	}
}

func TestSearch(t *testing.T) {
	for word, want := range map[string]string{
		"GUN": "Simkin glider gun", "corderman": "Acorn", "still life": "Tub", "xq4_153": "Glider", "knight": "Sir Robin",
	} {
		found := Search(word)
		if !slices.ContainsFunc(found, func(e Entry) bool { return e.Name == want }) || len(found) == len(Search("")) {
			t.Errorf("Search(%q) gives %d entries, and should give a few with %q", word, len(found), want)
		}
	}
}

func TestNoun(t *testing.T) {
	for name, want := range map[string][2]string{
		"loaf": {"loaf", "loaves"}, "block on table": {"block on table", "blocks on table"},
		"galaxy": {"Kok's galaxy", "Kok's galaxies"}, "glider": {"glider", "gliders"},
	} {
		e, _ := Lookup(name)
		if got := [2]string{e.Noun(1), e.Noun(2)}; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

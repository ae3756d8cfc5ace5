// Package catalog holds the built-in patterns: the classics, and the objects
// that soups commonly leave.
//
// The entries are plain data, one file for each kind, and nothing is computed
// until it is asked for. The package identify has a test that runs every entry
// and checks the facts that it states.
package catalog

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
)

// Entry is one named pattern. A fact that is unknown or does not apply is zero.
type Entry struct {
	Name        string
	Aliases     []string
	Discoverer  string
	Year        int
	Description string

	Rule     string // "" for B3/S23
	Fate     string // as the package identify spells it
	Period   int64
	DX, DY   int64
	Lifespan int64
	Code     string // the apgcode of the pattern, or of the puffer that it becomes

	rle    string // the cells, where Code does not give them in the usual orientation
	kind   string // what people call it, where that does not follow from its fate
	proper bool   // the name keeps its capital inside a sentence
}

// All yields every entry, kind by kind.
func All() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, kind := range [][]Entry{stillLifes, oscillators, spaceships, methuselahs, growers, others} {
			for _, e := range kind {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// Lookup returns the entry with the given name or alias. Case, spaces, hyphens,
// underscores and apostrophes do not matter.
func Lookup(name string) (Entry, bool) {
	key := fold(name)
	return first(func(e Entry) bool { return slices.Contains(e.keys(), key) })
}

// ByCode returns the entry for an apgcode. The names are those of B3/S23.
func ByCode(apgcode string) (Entry, bool) {
	return first(func(e Entry) bool { return e.Code == apgcode && apgcode != "" })
}

func first(match func(Entry) bool) (Entry, bool) {
	for e := range All() {
		if match(e) {
			return e, true
		}
	}
	return Entry{}, false
}

// Search returns the entries that have the word in a name, or in their fate, kind,
// discoverer, apgcode or description. The empty word matches every entry.
func Search(word string) (found []Entry) {
	key, lower := fold(word), strings.ToLower(word)
	for e := range All() {
		fields := append(e.keys(), fold(e.Fate), fold(e.Kind()), fold(e.Discoverer), fold(e.Code))
		if slices.ContainsFunc(fields, func(field string) bool { return strings.Contains(field, key) }) ||
			strings.Contains(strings.ToLower(e.Description), lower) {
			found = append(found, e)
		}
	}
	return found
}

// keys returns the folded name and aliases.
func (e Entry) keys() []string {
	keys := []string{fold(e.Name)}
	for _, alias := range e.Aliases {
		keys = append(keys, fold(alias))
	}
	return keys
}

// fold returns a name in lowercase, without the spaces and punctuation that [Lookup]
// ignores.
func fold(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsSpace(c) || strings.ContainsRune("-_'’", c) {
			return -1
		}
		return unicode.ToLower(c)
	}, name)
}

// Kind returns what people call such a pattern: "methuselah", "p30 gun", "reflector".
func (e Entry) Kind() string {
	switch {
	case e.kind != "":
		return e.kind
	case e.Fate == "settles" || e.Fate == "dies":
		return "methuselah"
	case e.Period > 1:
		return fmt.Sprintf("p%d %s", e.Period, e.Fate)
	}
	return strings.ReplaceAll(e.Fate, "-", " ")
}

// Slug returns the name as it is easiest to type in a shell: koks-galaxy.
func (e Entry) Slug() string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(e.Name), "'", ""), " ", "-")
}

// Noun returns the name as it stands in a sentence after the given count:
// "loaf" for 1, and otherwise "loaves".
func (e Entry) Noun(count int64) string {
	name := e.Name
	if !e.proper {
		name = strings.ToLower(name[:1]) + name[1:]
	}
	if count == 1 {
		return name
	}
	for _, link := range []string{" on ", " with "} {
		if head, tail, ok := strings.Cut(name, link); ok {
			return plural(head) + link + tail
		}
	}
	return plural(name)
}

func plural(noun string) string {
	for _, ending := range [][2]string{{"loaf", "loaves"}, {"goose", "geese"}, {"y", "ies"}, {"x", "xes"}, {"S", "S's"}} {
		if stem, ok := strings.CutSuffix(noun, ending[0]); ok {
			return stem + ending[1]
		}
	}
	return noun + "s"
}

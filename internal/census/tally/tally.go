package tally

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	// kept is how many samples each object keeps, and how many long-lived soups.
	kept = 10
	// maxPerSoup is far more objects than a soup can leave before it is given up.
	maxPerSoup = 1 << 24
)

// Tally is what some soups left.
type Tally struct {
	Objects map[string]*Sightings `json:"objects"`
	Longest []Lifespan            `json:"longest"` // the longest-lived soups, in order
}

// Sightings is how often an object came up, and in which soups first.
type Sightings struct {
	Count   int64   `json:"count"`
	Samples []int64 `json:"samples"`
}

// Lifespan is a soup and the generation at which it settles. It is an alias so
// that the public package can spell the same type.
type Lifespan = struct {
	Soup        int64 `json:"soup"`
	Generations int64 `json:"lifespan"`
}

func longerFirst(a, b Lifespan) int {
	return cmp.Or(cmp.Compare(b.Generations, a.Generations), cmp.Compare(a.Soup, b.Soup))
}

func (t *Tally) sightings(code string) *Sightings {
	s := t.Objects[code]
	if s == nil {
		if t.Objects == nil {
			t.Objects = map[string]*Sightings{}
		}
		s = new(Sightings)
		t.Objects[code] = s
	}
	return s
}

// see counts one object. Soups must come in order.
func (t *Tally) see(code string, soup int64) {
	s := t.sightings(code)
	s.Count++
	if n := len(s.Samples); n == 0 || n < kept && s.Samples[n-1] != soup {
		s.Samples = append(s.Samples, soup)
	}
}

// rank enters soups for the list of the longest-lived.
func (t *Tally) rank(soups ...Lifespan) { t.Longest = firstKept(t.Longest, soups, longerFirst) }

// floor returns the least lifespan that could still enter the list.
func (t *Tally) floor() int64 {
	if len(t.Longest) < kept {
		return 0
	}
	return t.Longest[kept-1].Generations
}

// merge adds the tally of other soups.
func (t *Tally) merge(other Tally) {
	for code, more := range other.Objects {
		s := t.sightings(code)
		s.Count += more.Count
		s.Samples = firstKept(s.Samples, more.Samples, cmp.Compare)
	}
	t.rank(other.Longest...)
}

func firstKept[T any](list, more []T, compare func(a, b T) int) []T {
	list = append(list, more...)
	slices.SortFunc(list, compare)
	return list[:min(len(list), kept)]
}

// check returns an error unless a tally that came from outside could be that of the soups.
func (t *Tally) check(soups spans) error {
	size := soups.size()
	for code, s := range t.Objects {
		switch {
		case code == "" || strings.ContainsFunc(code, outsideCodes):
			return fmt.Errorf("%.40q is not an apgcode", code)
		case s == nil || s.Count < 1 || (s.Count-1)/maxPerSoup >= size:
			return fmt.Errorf("the count of %.40s is impossible", code)
		case len(s.Samples) == 0 || int64(len(s.Samples)) > min(kept, s.Count) || !ascendWithin(s.Samples, soups):
			return fmt.Errorf("the samples of %.40s are impossible", code)
		}
	}
	numbers := make([]int64, len(t.Longest))
	for i, l := range t.Longest {
		if numbers[i] = l.Soup; l.Generations < 0 {
			return errors.New("a lifespan is negative")
		}
	}
	slices.Sort(numbers)
	if len(numbers) > kept || !ascendWithin(numbers, soups) || !slices.IsSortedFunc(t.Longest, longerFirst) {
		return errors.New("the list of long-lived soups is impossible")
	}
	return nil
}

func outsideCodes(c rune) bool {
	return c != '_' && (c < '0' || c > '9') && (c < 'a' || c > 'z') && (c < 'A' || c > 'Z')
}

func ascendWithin(numbers []int64, soups spans) bool {
	for i, soup := range numbers {
		if !soups.has(soup) || i > 0 && soup <= numbers[i-1] {
			return false
		}
	}
	return true
}

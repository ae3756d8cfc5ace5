package tally

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	// listLength is how many sample soups are kept for each object, and how many
	// long-lived soups. Ten is part of the documented output, and of stored
	// checkpoints.
	listLength = 10
	// maxPerSoup is a plausibility limit for counts that come from outside. It is a
	// thousand times the population at which a soup is given up.
	maxPerSoup = 1 << 24
)

// Totals are the objects that some soups left, and the longest-lived of those soups.
type Totals struct {
	Objects map[string]*Occurrences `json:"objects"`
	Longest []Lifespan              `json:"longest"` // the longest-lived soups, in order
}

// Occurrences is how often an object came up, and in which soups first.
type Occurrences struct {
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

func (t *Totals) occurrences(code string) *Occurrences {
	s := t.Objects[code]
	if s == nil {
		if t.Objects == nil {
			t.Objects = map[string]*Occurrences{}
		}
		s = new(Occurrences)
		t.Objects[code] = s
	}
	return s
}

// add counts one object that a soup left. Soups must be added in ascending order.
func (t *Totals) add(code string, soup int64) {
	s := t.occurrences(code)
	s.Count++
	if n := len(s.Samples); n == 0 || n < listLength && s.Samples[n-1] != soup {
		s.Samples = append(s.Samples, soup)
	}
}

// rank offers soups to the list of the longest-lived.
func (t *Totals) rank(soups ...Lifespan) { t.Longest = mergeLists(t.Longest, soups, longerFirst) }

// minLifespan returns the least lifespan that could still enter the list.
func (t *Totals) minLifespan() int64 {
	if len(t.Longest) < listLength {
		return 0
	}
	return t.Longest[listLength-1].Generations
}

// merge adds the totals of other soups.
func (t *Totals) merge(other Totals) {
	for code, more := range other.Objects {
		s := t.occurrences(code)
		s.Count += more.Count
		s.Samples = mergeLists(s.Samples, more.Samples, cmp.Compare)
	}
	t.rank(other.Longest...)
}

// mergeLists returns the first listLength elements of both lists together, sorted.
func mergeLists[T any](list, more []T, compare func(a, b T) int) []T {
	list = append(list, more...)
	slices.SortFunc(list, compare)
	return list[:min(len(list), listLength)]
}

// check returns an error unless totals from a file or a worker could be those of the
// given soups.
func (t *Totals) check(soups spans) error {
	size := soups.size()
	for code, s := range t.Objects {
		switch {
		case code == "" || strings.ContainsFunc(code, notInApgcode):
			return fmt.Errorf("%.40q is not an apgcode", code)
		case s == nil || s.Count < 1 || (s.Count-1)/maxPerSoup >= size:
			return fmt.Errorf("the count of %.40s is impossible", code)
		case len(s.Samples) == 0 || int64(len(s.Samples)) > min(listLength, s.Count) || !ascendWithin(s.Samples, soups):
			return fmt.Errorf("the samples of %.40s are impossible", code)
		}
	}
	numbers := make([]int64, len(t.Longest))
	for i, l := range t.Longest {
		numbers[i] = l.Soup
		if l.Generations < 0 {
			return errors.New("a lifespan is negative")
		}
	}
	slices.Sort(numbers)
	if len(numbers) > listLength || !ascendWithin(numbers, soups) || !slices.IsSortedFunc(t.Longest, longerFirst) {
		return errors.New("the list of long-lived soups is impossible")
	}
	return nil
}

func notInApgcode(c rune) bool {
	return c != '_' && (c < '0' || c > '9') && (c < 'a' || c > 'z') && (c < 'A' || c > 'Z')
}

// ascendWithin reports whether the numbers strictly ascend and are all in the set.
func ascendWithin(numbers []int64, soups spans) bool {
	for i, soup := range numbers {
		if !soups.has(soup) || i > 0 && soup <= numbers[i-1] {
			return false
		}
	}
	return true
}

package catalog

import (
	"slices"
	"strings"
)

// maxSuggestions is as many names as fit in a one-line error message.
const maxSuggestions = 3

// Suggest returns the slugs of up to three entries whose names are near the
// given one, the nearest first. There may be none.
func Suggest(name string) []string {
	type candidate struct {
		slug     string
		distance int
	}
	typed := fold(name)
	// About one typo in three letters is forgiven. The bound of 4 keeps a long name
	// from matching unrelated ones.
	limit := min(1+len(typed)/3, 4)
	var near []candidate
	for e := range All() {
		best := limit + 1
		for _, key := range e.keys() {
			// Part of a name counts as the weakest match.
			if len(typed) >= 3 && strings.Contains(key, typed) {
				best = min(best, limit)
			}
			if len(typed) <= len(key)+limit {
				if d := editDistance(typed, key); d < min(len(key), len(typed)) {
					best = min(best, d)
				}
			}
		}
		if best <= limit {
			near = append(near, candidate{e.Slug(), best})
		}
	}
	slices.SortStableFunc(near, func(a, b candidate) int { return a.distance - b.distance })
	var slugs []string
	for _, c := range near[:min(len(near), maxSuggestions)] {
		slugs = append(slugs, c.slug)
	}
	return slugs
}

// editDistance counts the insertions, deletions, changes and swaps of neighboring
// bytes that turn a into b. Levenshtein libraries count a swap, the commonest typo, as
// two edits, and the package life would have to import one.
func editDistance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}

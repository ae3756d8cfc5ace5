package tally

import (
	"slices"
	"sort"
)

// span is a half-open range of soup numbers: it includes the first and not the second.
type span [2]int64

// spans is a set of soups, as sorted spans that do not touch.
type spans []span

// with returns the set with the soups of s added. The set must have none of them yet,
// and its memory is reused.
func (set spans) with(s span) spans {
	if s[0] == s[1] {
		return set
	}
	i := sort.Search(len(set), func(i int) bool { return set[i][0] > s[0] })
	from, to := i, i
	if i > 0 && set[i-1][1] == s[0] {
		from, s[0] = i-1, set[i-1][0]
	}
	if i < len(set) && set[i][0] == s[1] {
		to, s[1] = i+1, set[i][1]
	}
	return slices.Replace(set, from, to, s)
}

// gaps returns the soups below end that are not in the set.
func (set spans) gaps(end int64) (gaps spans) {
	var from int64
	for _, s := range set {
		gaps = gaps.with(span{from, s[0]})
		from = s[1]
	}
	return gaps.with(span{from, end})
}

func (set spans) has(soup int64) bool {
	i := sort.Search(len(set), func(i int) bool { return set[i][1] > soup })
	return i < len(set) && set[i][0] <= soup
}

func (set spans) size() (soups int64) {
	for _, s := range set {
		soups += s[1] - s[0]
	}
	return soups
}

// valid reports whether a set that was read from a file is sorted, and has no empty or
// touching spans.
func (set spans) valid() bool {
	end := int64(-1)
	for _, s := range set {
		if s[0] <= end || s[1] <= s[0] || s[1] > MaxSoups {
			return false
		}
		end = s[1]
	}
	return true
}

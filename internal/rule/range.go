package rule

// Seen is a set of neighborhoods, such as those that occur while a pattern runs.
type Seen [Neighborhoods]bool

// Range is all the rules of a family that have every birth and survival of Min, and none that Max lacks.
type Range struct{ Min, Max Rule }

// TotalisticRange returns the birth/survival rules that agree with r on the neighborhoods
// seen. ok is false if there is none.
func (r Rule) TotalisticRange(seen *Seen) (_ Range, ok bool) {
	return r.rangeOf(seen, func(int) uint8 { return 0 })
}

// IsotropicRange is [Rule.TotalisticRange] for the rules that Hensel's letters can express.
func (r Rule) IsotropicRange(seen *Seen) (_ Range, ok bool) {
	letters := letterOf()
	return r.rangeOf(seen, func(n int) uint8 { return letters[n] })
}

// rangeOf returns the range in the family of rules that see only the center, the count of
// neighbors and a letter.
func (r Rule) rangeOf(seen *Seen, letter func(neighborhood int) uint8) (_ Range, ok bool) {
	var lives, dies [2]shapes
	dies[0][0] = 1 // the empty space around any pattern
	for n, occurs := range seen {
		if occurs && r.Next(n) {
			lives[n/Center&1][neighbors(n)] |= 1 << letter(n)
		} else if occurs {
			dies[n/Center&1][neighbors(n)] |= 1 << letter(n)
		}
	}
	has := func(set *[2]shapes, n int) bool { return set[n/Center&1][neighbors(n)]>>letter(n)&1 != 0 }
	for n := range Neighborhoods {
		if has(&lives, n) && has(&dies, n) {
			return Range{}, false
		}
	}
	return Range{
		Min: New(func(n int) bool { return has(&lives, n) }),
		Max: New(func(n int) bool { return !has(&dies, n) }),
	}, true
}

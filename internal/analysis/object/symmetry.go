package object

import (
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Symmetries returns the rotations and reflections that the rule respects. The
// first is the identity.
func (an *Analyzer) Symmetries() []pattern.Symmetry { return an.symmetries }

func symmetriesOf(r rule.Rule) (symmetries []pattern.Symmetry) {
	_, _, totalistic := r.Totalistic()
	for s := range pattern.Symmetries {
		if totalistic || respects(r, s) {
			symmetries = append(symmetries, s)
		}
	}
	return symmetries
}

// respects reports whether a rule treats every neighborhood as it does the image under s.
func respects(r rule.Rule, s pattern.Symmetry) bool {
	for neighborhood := range rule.Neighborhoods {
		image := 0
		for i := range int64(9) {
			x, y := i%3-1, i/3-1
			if neighborhood&neighborBit(x, y) != 0 {
				image |= neighborBit(s.Apply(x, y))
			}
		}
		if r.Next(image) != r.Next(neighborhood) {
			return false
		}
	}
	return true
}

// neighborBit returns the bit of a neighborhood for the cell at (dx, dy) from its center.
func neighborBit(dx, dy int64) int { return rule.NW >> (3*(dy+1) + dx + 1) }

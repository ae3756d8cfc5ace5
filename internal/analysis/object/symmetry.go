package object

import (
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Symmetries returns the rotations and reflections that the rule respects. The
// first is the identity.
func (an *Analyzer) Symmetries() []pattern.Symmetry { return an.symmetries }

// SymmetriesOf is [Analyzer.Symmetries] for any rule.
func SymmetriesOf(r rule.Rule) (symmetries []pattern.Symmetry) {
	_, _, totalistic := r.Totalistic()
	for s := range pattern.Symmetries {
		if totalistic || s.Preserves(r) {
			symmetries = append(symmetries, s)
		}
	}
	return symmetries
}

package identify

import (
	"github.com/boundless-life/life/internal/analysis/catalog"
)

// The catalog is used only to name a result. Every other fact is found by running the pattern.

// name returns the name of the whole pattern, or "". A periodic pattern is looked up
// by its apgcode. Any other is compared with the entries that have the same fate.
func (s *search) name(r *Result) string {
	if r.Fate == StillLife || r.Fate == Oscillator || r.Fate == Spaceship {
		return catalog.NameOf(r.Apgcode, s.start.Rule())
	}
	if s.bounded {
		return ""
	}
	for e := range catalog.All() {
		if Fate(e.Fate) != r.Fate || e.Lifespan != r.Lifespan || r.Fate != Grows && e.Period != r.Period || !e.InRule(s.start.Rule()) {
			continue
		}
		if s.isPhaseOf(e) {
			return e.Name
		}
	}
	return ""
}

// isPhaseOf reports whether the pattern has an entry's cells, or those of a
// generation in the entry's first period, in any orientation.
func (s *search) isPhaseOf(e catalog.Entry) bool {
	p, err := e.Pattern()
	if err != nil {
		return false
	}
	run, err := s.analyzer.Observe(p)
	if err != nil {
		return false
	}
	defer run.Close()
	for ; err == nil && run.Generation <= e.Period; err = run.Step() {
		if float64(run.Population) == s.start.Mass() && s.alike(run.Pattern(), s.start) {
			return true
		}
	}
	return false
}

package identify

import (
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// maxCodedCells bounds the cells, of all phases, among which an apgcode is sought.
const maxCodedCells = 1 << 22

// tryPeriod gives the result if the pattern returns after n generations.
func (s *search) tryPeriod(n int64) (*Result, error) {
	period, move, err := s.leastPeriod(s.start, n)
	if period == 0 || err != nil {
		return nil, err
	}
	return s.periodic(period, move, nil), nil
}

func (s *search) leastPeriod(p pattern.Pattern, n int64) (period int64, move geom.Cell, err error) {
	return object.LeastPeriod(p, n, s.advanceAndReport)
}

func (s *search) returns(p pattern.Pattern, n int64) (move geom.Cell, ok bool, err error) {
	return object.Returns(p, n, s.advanceAndReport)
}

var fingerprint = object.Fingerprint

// advanceAndReport advances p, and counts the generation reached as searched.
func (s *search) advanceAndReport(p pattern.Pattern, n int64) (pattern.Pattern, error) {
	later, err := s.advance(p, n)
	if err == nil {
		s.reach(later.Generation().Int64())
	}
	return later, err
}

// periodic describes a pattern whose period is proved. A detail that does not
// fit the budget is left out. The survey, if any, has followed one period.
func (s *search) periodic(period int64, move geom.Cell, v *survey) *Result {
	r := &Result{Fate: Oscillator, Proved: true, Period: period, DX: move.X, DY: move.Y}
	if move != (geom.Cell{}) {
		r.Fate = Spaceship
	} else if period == 1 {
		r.Fate = StillLife
	}
	r.Stats, _ = s.stats(r, v)
	if s.bounded && !s.clearOfEdges(period) {
		return r
	}
	r.Mod, _ = s.mod(period)
	if r.Stats != nil && r.Stats.MinPopulation <= min(object.MaxCodeCells, maxCodedCells/period) {
		r.Apgcode, _ = s.apgcode(period, move)
	}
	return r
}

// clearOfEdges reports whether an oscillator on a bounded grid is the same as on the plane.
func (s *search) clearOfEdges(period int64) bool {
	if period > maxBoundedSurvey || !s.listable(s.start) {
		return false
	}
	o, err := s.analyzer.Track(object.ShapeOf(s.start), period)
	if err != nil || o.Moves() || o.Period != period {
		return false
	}
	for _, phase := range o.Phases {
		if phase.Pattern().WithRule(s.start.Rule()).CheckGrid() != nil {
			return false
		}
	}
	return true
}

// mod returns the least time after which the pattern returns in any
// orientation. A symmetry undoes itself in two or four goes, so that is a
// quarter of the period, a half or the whole.
func (s *search) mod(period int64) (int64, error) {
	start := s.start.AtOrigin()
	for _, parts := range []int64{4, 2} {
		if period%parts != 0 {
			continue
		}
		later, err := s.advance(s.start, period/parts)
		if err != nil {
			return 0, err
		}
		if s.alike(later, start) {
			return period / parts, nil
		}
	}
	return period, nil
}

// alike reports whether p can be turned, flipped and moved onto q, which is at the origin.
func (s *search) alike(p, q pattern.Pattern) bool {
	if p.Mass() != q.Mass() && p.Mass() < 1<<53 {
		return false
	}
	return slices.ContainsFunc(s.analyzer.Symmetries(), func(symmetry pattern.Symmetry) bool {
		return p.Transform(symmetry).AtOrigin().Equal(q)
	})
}

// apgcode returns the canonical code, or "" if it is too long.
func (s *search) apgcode(period int64, move geom.Cell) (string, error) {
	f, coder := s.analyzer.NewObserver(), s.analyzer.NewCoder()
	if err := f.LoadPattern(s.start); err != nil {
		return "", err
	}
	for range period {
		if f.Population <= object.MaxCodeCells {
			coder.Add(f.Shape())
		}
		if err := f.Step(); err != nil {
			return "", err
		}
	}
	code, _ := coder.Code(period, move)
	return code, nil
}

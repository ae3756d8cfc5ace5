package identify

import (
	"math/big"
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

// leastPeriod returns p's period if that divides n, and otherwise 0.
func (s *search) leastPeriod(p pattern.Pattern, n int64) (period int64, move geom.Cell, err error) {
	move, ok, err := s.returns(p, n)
	if !ok || err != nil {
		return 0, move, err
	}
	for _, prime := range primeFactors(n) {
		// A shorter period would move by the same share of the distance. The shortest jump is tried first.
		parts := int64(1)
		for whole := geom.GCD(n, geom.GCD(max(move.X, -move.X), max(move.Y, -move.Y))); whole%prime == 0; whole /= prime {
			parts *= prime
		}
		for ; parts > 1; parts /= prime {
			if _, ok, err = s.returns(p, n/parts); err != nil {
				return 0, move, err
			} else if ok {
				break
			}
		}
		n, move.X, move.Y = n/parts, move.X/parts, move.Y/parts
	}
	return n, move, nil
}

// returns reports whether p has the same cells n generations later, and how far
// they have moved. On a bounded grid they must be in the same place.
func (s *search) returns(p pattern.Pattern, n int64) (move geom.Cell, ok bool, err error) {
	later, err := s.advance(p, n)
	if err != nil {
		return move, false, err
	}
	s.reach(generationOf(later))
	if s.bounded {
		return move, later.Equal(p), nil
	}
	from, to := p.Bounds(), later.Bounds()
	dx, dy := new(big.Int).Sub(to.X, from.X), new(big.Int).Sub(to.Y, from.Y)
	return geom.Cell{X: dx.Int64(), Y: dy.Int64()}, later.Equal(p.Move(dx, dy)), nil
}

// primeFactors returns each prime that divides n, once.
func primeFactors(n int64) (primes []int64) {
	for p := int64(2); p*p <= n; p += 1 + p%2 {
		if n%p == 0 {
			primes = append(primes, p)
		}
		for n%p == 0 {
			n /= p
		}
	}
	if n > 1 {
		primes = append(primes, n)
	}
	return primes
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

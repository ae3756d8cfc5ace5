package identify

import (
	"errors"
	"slices"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/analysis/fate"
	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

const (
	// shortPeriod is the longest period that is sought by plain stepping, before any
	// other search. It is a round number above the period of Caterpillar, 270, which
	// is so large that a second run of it would be costly.
	shortPeriod = 320
	// maxCodedCells bounds the cells, over all phases, that are encoded to find an
	// apgcode. It is a round number, chosen to bound the time.
	maxCodedCells = 1 << 22
	// maxRuleChanges bounds the cells and their changes that are examined for the range of
	// rules. It too is a round number, for well under a second.
	maxRuleChanges = 1 << 26
	// maxBoundedPeriod is the longest period on a bounded grid that is measured, and
	// compared with the plane. It is that of a glider on a torus of about 90 × 90.
	maxBoundedPeriod = 1 << 15
)

// firstLook finds a short period or an early death, on the plane. It gathers the
// statistics as it goes, so that a huge spaceship is run only once.
func (s *search) firstLook() (*Result, error) {
	if !s.plain() {
		return s.clearOfWalls()
	}
	if s.bounded {
		return nil, nil
	}
	run, err := s.newStatsRun()
	if err != nil {
		return nil, err
	}
	defer run.Close()
	end := min(shortPeriod, s.limit)
	move, err := object.FindPeriod(run.Observer, end, func() error {
		err := run.stepToward(end)
		s.fate.Reach(run.Generation)
		return err
	})
	switch {
	case err == nil:
		return s.periodic(run.Generation, move, run, nil), nil
	case !errors.Is(err, object.ErrNotPeriodic):
		return nil, err
	case run.Population == 0:
		return &Result{Fate: Dies, Proved: true, Lifespan: run.Generation}, nil
	}
	return nil, nil
}

// tryPeriod gives the result if the pattern returns after n generations.
func (s *search) tryPeriod(n int64) (*Result, error) {
	period, move, err := object.LeastPeriod(s.start, n, s.fate.Advance)
	if period == 0 || err != nil {
		return nil, err
	}
	return s.periodic(period, move, nil, nil), nil
}

// periodic describes a pattern whose period is proved. A detail that does not
// fit the budget is left out. run is nil, or has already made one period. parts is nil,
// or the objects that the pattern consists of.
func (s *search) periodic(period int64, move geom.Cell, run *statsRun, parts *fate.Ash) *Result {
	r := &Result{Fate: Oscillator, Proved: true, Period: period, DX: move.X, DY: move.Y}
	if move != (geom.Cell{}) {
		r.Fate = Spaceship
	} else if period == 1 {
		r.Fate = StillLife
	}
	if !s.plain() {
		return r
	}
	r.Stats, _ = s.stats(r, run)
	if s.bounded && !s.clearOfEdges(period) {
		return r
	}
	r.Mod, _ = s.mod(period)
	if r.Stats != nil && r.Stats.MinPopulation <= min(object.MaxCodeCells, maxCodedCells/period) {
		r.Apgcode, _ = s.apgcode(period, move)
	}
	if r.Stats != nil && float64(r.Stats.MaxPopulation)+r.Stats.Heat*float64(period) <= maxRuleChanges {
		r.Rules, r.IsotropicRules, _ = s.ruleRanges(period)
	}
	if parts == nil && s.worthSeparating(period) {
		parts, _ = fate.FindAsh(s.analyzer, s.start, period)
	}
	if parts != nil {
		r.Objects = s.kindsOf(parts.Objects, false)
	}
	return r
}

// worthSeparating reports whether the phases of a periodic pattern have few enough cells
// for its objects to be listed in a second or so.
func (s *search) worthSeparating(period int64) bool {
	// A large pattern of a common period is ash, most of whose objects have far fewer phases.
	const commonPeriod = 120
	if commonPeriod%period == 0 {
		period = min(period, 4)
	}
	return !s.bounded && s.fate.Separable(s.start) && s.start.Mass()*float64(period) <= maxCodedCells
}

// ruleRanges returns the rules that treat every neighborhood of every phase as the pattern's own does.
func (s *search) ruleRanges(period int64) (totalistic, isotropic *RuleRange, err error) {
	own := s.start.Rule().OnPlane()
	run, err := s.analyzer.Observe(s.start.WithRule(own))
	if err != nil {
		return nil, nil, err
	}
	defer run.Close()
	var seen rule.Seen
	for generation := range period {
		run.AddNeighborhoods(&seen)
		// A large pattern soon shows every shape. The check is made ever more rarely, so it costs little.
		if generation&(generation+1) == 0 {
			if r, ok := own.IsotropicRange(&seen); ok && r.Min == own && r.Max == own {
				break
			}
		}
		if err := run.Step(); err != nil {
			return nil, nil, err
		}
	}
	public := func(r rule.Range, ok bool) *RuleRange {
		if !ok {
			return nil
		}
		return &RuleRange{Min: life.Rule(r.Min), Max: life.Rule(r.Max)}
	}
	return public(own.TotalisticRange(&seen)), public(own.IsotropicRange(&seen)), nil
}

// clearOfEdges reports whether an oscillator on a bounded grid is the same as on the plane.
func (s *search) clearOfEdges(period int64) bool {
	if period > maxBoundedPeriod || !s.fate.Separable(s.start) {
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
// orientation. Every rotation or reflection, applied two or four times, is the
// identity. So the mod is a quarter of the period, a half, or the whole.
func (s *search) mod(period int64) (int64, error) {
	start := s.start.AtOrigin()
	for _, parts := range []int64{4, 2} {
		if period%parts != 0 {
			continue
		}
		later, err := s.fate.Advance(s.start, period/parts)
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
	// A float64 holds a population exactly only below 2^53.
	if p.Mass() != q.Mass() && p.Mass() < 1<<53 {
		return false
	}
	return slices.ContainsFunc(s.analyzer.Symmetries(), func(symmetry pattern.Symmetry) bool {
		return p.Transform(symmetry).AtOrigin().Equal(q)
	})
}

// apgcode returns the canonical code, or "" if it is too long.
func (s *search) apgcode(period int64, move geom.Cell) (string, error) {
	run, err := s.analyzer.Observe(s.start)
	if err != nil {
		return "", err
	}
	defer run.Close()
	coder := s.analyzer.NewCoder()
	for range period {
		if run.Population <= object.MaxCodeCells {
			coder.Add(run.Cells())
		}
		if err := run.Step(); err != nil {
			return "", err
		}
	}
	code, _ := coder.Code(period, move)
	return code, nil
}

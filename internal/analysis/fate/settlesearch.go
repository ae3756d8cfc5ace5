package fate

import (
	"math/big"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// commonPeriod is a multiple of nearly every period that occurs by chance: 1 to 6, 8, 15 and 30.
	commonPeriod = 120
	// rarePeriod is the longest period sought in ash that has no common one. A failed
	// attempt costs that many generations, so longer periods are left to the emitter search.
	rarePeriod = 512
	// maxKeptLeaves is the largest snapshot whose cells are kept. That is some 15 MB,
	// so that a few large snapshots do not take the room of all later ones.
	maxKeptLeaves = 1 << 16
	// maxCheckSpacing is the greatest factor in age between two checks for rare
	// periods. Eight doublings is a fraction of the way to trustedAge.
	maxCheckSpacing = 1 << 8
)

// settleSearch runs ahead at the engines' full speed. It takes snapshots, and
// checks whether the pattern has settled in those whose population suggests so.
type settleSearch struct {
	*Search
	runner *engine.Runner
	// kept is the memory for the cells of the snapshots.
	kept *budget.Budget
	// epoch is the generation that ages count from.
	epoch int64
	// nextRareCheck is the age before which it does not check for rare periods again.
	nextRareCheck int64
	// err is why it can go no further. The emitter search steps it too, and both must be told.
	err error
}

func (s *settleSearch) close() {
	if s.runner != nil {
		s.runner.Close()
	}
	s.kept.Close()
}

func (s *settleSearch) timeShare() float64 {
	last := s.snapshots.last()
	ratio := s.snapshots.growthRatio()
	switch {
	case last.generation >= methuselahAge:
		return settleShare
	case last.population < methuselahCells:
		return settleShareMethuselah
	case ratio > growingRatio && ratio < superlinearRatio:
		return settleShareLinear
	default:
		return settleShare
	}
}

func (s *settleSearch) step() (r *Result, _ error) {
	if s.err == nil {
		r, s.err = s.nextSnapshot()
	}
	return r, s.err
}

// nextSnapshot runs to the next snapshot, and examines it.
func (s *settleSearch) nextSnapshot() (*Result, error) {
	limit := s.options.Limits.Generations
	previous := s.snapshots.last().generation
	if previous == limit {
		return nil, errExhausted
	}
	age, maySettle := s.snapshots.nextAge(previous - s.epoch)
	target := min(s.epoch+age, limit)
	// Ash has the same population a common period apart, and little else does.
	var earlier *big.Int
	if maySettle {
		if err := s.runTo(target - commonPeriod); err != nil {
			return nil, err
		}
		earlier = s.runner.Population()
	}
	if err := s.runTo(target); err != nil {
		return nil, err
	}
	p, err := s.runner.Snapshot(s.ctx)
	if err != nil {
		return nil, err
	}
	s.keep(p)

	ratio := s.snapshots.growthRatio()
	lastChance := target == limit && (ratio < growingRatio || p.Mass() < methuselahCells)
	oldAndFlat := age >= max(methuselahAge, s.nextRareCheck) && ratio < flatRatio
	switch {
	case p.Empty():
		return s.died(target)
	case earlier != nil && earlier.Cmp(p.Population()) == 0:
		return s.examine(p, commonPeriod)
	case lastChance || oldAndFlat:
		// The older a pattern gets without settling, the less likely the next check is to succeed.
		s.nextRareCheck = age * min(max(age/methuselahAge, 2), maxCheckSpacing)
		return s.examine(p, rarePeriod)
	}
	return nil, nil
}

func (s *settleSearch) runTo(generation int64) (err error) {
	if s.runner == nil {
		s.runner, err = engine.New(s.start, s.EngineOptions(budget.SettleSearch))
		if err != nil {
			return err
		}
	}
	err = s.runner.Advance(s.ctx, big.NewInt(max(generation-s.runner.Generation().Int64(), 0)))
	s.Reach(s.runner.Generation().Int64())
	return err
}

// keep adds p to the snapshots, with its cells if there is room for them.
func (s *settleSearch) keep(p pattern.Pattern) {
	shot := snapshot{generation: generationOf(p), age: generationOf(p) - s.epoch, population: p.Mass()}
	if leaves := p.Leaves(); leaves <= maxKeptLeaves {
		// The estimate allows one branch of the tree for each leaf.
		err := s.kept.Reserve(int64(leaves) * (pattern.LeafBytes + pattern.BranchBytes))
		if err == nil {
			shot.cells = &p
		}
	}
	s.snapshots = append(s.snapshots, shot)
}

// examine gives the result if p has settled. If its objects will meet only after the
// next snapshot or two, the search skips to that collision and counts ages from there.
func (s *settleSearch) examine(p pattern.Pattern, maxPeriod int64) (*Result, error) {
	r, err := s.trySettled(p, maxPeriod)
	now := generationOf(p)
	age := now - s.epoch
	if s.collision-now > 2*age {
		s.epoch = s.collision
		s.nextRareCheck = 0
	}
	return r, err
}

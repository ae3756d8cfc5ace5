package identify

import (
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	firstAge = 128
	// Up to denseAge there are four snapshots each time the age doubles, and then one.
	denseAge = 1 << 16
	// mostByChance is more cells than a small pattern reaches, unless it grows forever.
	mostByChance = 10_000
	// commonPeriod is a multiple of nearly every period that occurs by chance.
	commonPeriod = 120
	// scoutSpan is the longest period sought in ash that has no common one.
	scoutSpan = 512
	// maxKeptLeaves is the largest snapshot whose cells are kept.
	maxKeptLeaves = 1 << 16
)

// scout runs ahead at the engines' full speed, and looks now and then whether
// the pattern has settled.
type scout struct {
	*search
	runner *engine.Runner
	// epoch is the generation that ages count from.
	epoch int64
	// nextExam is the age until which it takes no ash apart on a mere chance.
	nextExam int64
	// kept is about how many bytes the snapshots hold.
	kept float64
	// err is why the scout can go no further.
	err error
}

func (s *scout) close() {
	if s.runner != nil {
		s.runner.Close()
	}
}

func (s *scout) step() (r *Result, _ error) {
	if s.err == nil {
		r, s.err = s.goOn()
	}
	return r, s.err
}

// promise favors the scout for as long as the known methuselahs last. Early
// growth that looks linear is most likely a puffer's, which only the study can prove.
func (s *scout) promise() float64 {
	last, rise := s.snapshots[len(s.snapshots)-1], s.rise()
	switch {
	case last.generation >= denseAge:
		return 3
	case last.population < mostByChance:
		return 16
	case rise > growing && rise < swelling:
		return 0.5
	default:
		return 3
	}
}

// nextAge returns the age of the snapshot that follows one, and whether it is worth a close look.
func (s *scout) nextAge(age int64) (next int64, closely bool) {
	if age < firstAge {
		return firstAge, true
	}
	octave := int64(1) << (bits.Len64(uint64(age)) - 1)
	if age < denseAge && s.rise() < growing {
		return age + max(octave/4, firstAge), true
	}
	if isProbed(age) {
		return age + octave/4, false
	}
	return 2 * octave, false // HashLife is best at these
}

// isProbed reports whether an age is in one of the few late doublings that get
// four snapshots, in case the population falls between the powers of two.
func isProbed(age int64) bool { return age >= denseAge && bits.Len64(uint64(age))%10 == 0 }

func (s *scout) goOn() (_ *Result, err error) {
	if s.runner == nil {
		if s.runner, err = engine.New(s.start, s.share(2)); err != nil {
			return nil, err
		}
	}
	last := s.snapshots[len(s.snapshots)-1]
	if last.generation == s.limit {
		return nil, errExhausted
	}
	age, closely := s.nextAge(last.generation - s.epoch)
	target := min(s.epoch+age, s.limit)
	// Ash has the same population a common period apart, and little else does.
	var earlier *big.Int
	if closely {
		if err := s.runTo(target - commonPeriod); err != nil {
			return nil, err
		}
		earlier = s.runner.Population()
	}
	if err := s.runTo(target); err != nil {
		return nil, err
	}
	p := s.runner.Pattern()
	shot := snapshot{generation: target, age: target - s.epoch, population: p.Mass()}
	if bytes := p.Leaves() * float64(pattern.LeafBytes+pattern.BranchBytes); p.Leaves() <= maxKeptLeaves && s.kept+bytes <= float64(s.options.Memory/8) {
		shot.cells, s.kept = &p, s.kept+bytes
	}
	s.snapshots = append(s.snapshots, shot)
	switch {
	case p.Empty():
		return s.died(target)
	case earlier != nil && earlier.Cmp(p.Population()) == 0:
		return s.examine(p, commonPeriod)
	case target == s.limit && (s.rise() < growing || shot.population < mostByChance), age >= max(denseAge, s.nextExam) && s.rise() < 1.1:
		s.nextExam = age * min(max(age/denseAge, 2), 1<<8)
		return s.examine(p, scoutSpan)
	}
	return nil, nil
}

func (s *scout) runTo(generation int64) error {
	err := s.runner.Advance(s.ctx, big.NewInt(max(generation-s.runner.Generation().Int64(), 0)))
	s.reach(s.runner.Generation().Int64())
	return err
}

// examine gives the result if p has settled. If its objects will meet much
// later, the scout goes straight there and starts to count ages again.
func (s *scout) examine(p pattern.Pattern, maxPeriod int64) (*Result, error) {
	r, err := s.settled(p, maxPeriod)
	if now := generationOf(p); s.collision-now > 2*(now-s.epoch) {
		s.epoch, s.nextExam = s.collision, 0
	}
	return r, err
}

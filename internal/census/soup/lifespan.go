package soup

import (
	"cmp"
	"errors"

	"github.com/boundless-life/life/internal/analysis/fate"
	"github.com/boundless-life/life/internal/pattern"
)

// MaxSide is the longest side of a pattern that [Classifier.Settle] takes. It leaves
// the pattern most of the board to grow into.
const MaxSide = 256

// Settled is the end of a pattern that dies, or becomes objects that never meet again.
type Settled struct {
	// Objects is as in [Ash].
	Objects []string
	// Lifespan is the first generation from which the pattern is only its final objects,
	// run backward. Population is that of this generation.
	Lifespan, Population int64
	// Reached is how far the pattern was run to prove it.
	Reached int64
}

// Settle runs a pattern whose top-left cell is at the origin. It returns nil
// unless the pattern settles on the board, which bounds the time that it takes.
func (s *Classifier) Settle(p pattern.Pattern) (*Settled, error) {
	s.load(p)
	s.startHistory()
	end := s.run()
	if end == settled {
		return s.afterSettling()
	}
	if end == tooBusy {
		return nil, nil
	}
	return s.separate(shortPeriod)
}

// afterSettling describes a board whose run has ended with no band awake.
func (s *Classifier) afterSettling() (*Settled, error) {
	reached := s.generation()
	named, err := s.nameClusters()
	if err != nil {
		return nil, err
	}
	if named {
		s.ash.splitter = &s.splitter
		if lifespan, population, ok := s.ash.firstSettled(); ok {
			return &Settled{Objects: s.objects, Lifespan: lifespan, Population: population, Reached: reached}, nil
		}
		s.stepTo(int(reached / stride))
	}
	return s.separate(stride)
}

// separate describes the present generation by the general code, or returns nil if that has not settled.
func (s *Classifier) separate(maxPeriod int64) (*Settled, error) {
	ash, err := fate.FindAsh(s.analyzer, s.present(), maxPeriod)
	if !ash.Settled() {
		return nil, err
	}
	return s.describe(ash)
}

func (s *Classifier) describe(ash *fate.Ash) (*Settled, error) {
	final, err := ash.FirstSettled(s.analyzer, replay{s, ash.Generation}, ash.Generation)
	if err != nil {
		return nil, err
	}
	s.objects, err = s.appendCodes(s.objects[:0], ash.Objects)
	if err != nil {
		return nil, err
	}
	return &Settled{Objects: s.objects, Lifespan: final.Generation().Int64(), Population: int64(final.Mass()), Reached: ash.Generation}, nil
}

// Lifespan returns the lifespan of a soup that settles, on the board or beyond it.
func (s *Classifier) Lifespan(soup pattern.Pattern) (int64, error) {
	s.load(soup)
	s.startHistory()
	r, err := s.fateAfter(soup, s.run())
	if err := cmp.Or(err, s.memory.Err()); err != nil {
		return 0, err
	}
	if r.Kind != fate.Settles {
		return 0, errors.New("the soup never settles")
	}
	end, err := s.describe(r.Ash)
	if err != nil {
		return 0, err
	}
	return end.Lifespan, nil
}

// replay is the [fate.History] of the soup on the board.
type replay struct {
	classifier *Classifier
	settledBy  int64
}

// Before looks back in growing steps, because the lifespan is nearly always close to
// settledBy. It uses the board for as long as the soup fits on it.
func (r replay) Before(generation int64) (pattern.Pattern, error) {
	// These balance the number of replays against the length of the bisection, and change no result.
	const firstStep, growth = 128, 2
	generation = max(generation-max(firstStep, growth*(r.settledBy-generation)), 0)
	s, round := r.classifier, int(generation/stride)
	s.restore(s.checkpointBy(round))
	s.stepTo(round)
	return r.Advance(s.present(), generation-s.generation())
}

// Advance runs a generation of the soup without the board.
func (r replay) Advance(p pattern.Pattern, n int64) (pattern.Pattern, error) {
	return fate.AdvanceSmall(r.classifier.ctx, p, n, r.classifier.memory.UpTo(engineBytes))
}

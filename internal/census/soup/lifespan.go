package soup

import (
	"cmp"
	"errors"

	"github.com/boundless-life/life/internal/analysis/fate"
	"github.com/boundless-life/life/internal/pattern"
)

// Lifespan returns the first generation from which a soup that settles is only
// its final objects, run backward. It takes several times as long as Classify.
func (s *Classifier) Lifespan(soup pattern.Pattern) (int64, error) {
	s.load(soup)
	end := s.run()
	r, err := s.fateAfter(soup, end)
	if err := cmp.Or(err, s.memory.Err()); err != nil {
		return 0, err
	}
	if r.Kind != fate.Settles {
		return 0, errors.New("the soup never settles")
	}
	settledBy := r.Ash.Generation
	if end == settled {
		settledBy = min(settledBy, s.restingSince())
	}
	final, err := r.Ash.FirstSettled(s.analyzer, replay{s, soup, settledBy}, settledBy)
	if err != nil {
		return 0, err
	}
	return final.Generation().Int64(), nil
}

// replay is the [fate.History] of a soup. It keeps no generations, since the board
// runs the soup again in little time.
type replay struct {
	classifier *Classifier
	soup       pattern.Pattern
	settledBy  int64
}

// Before looks back in growing steps, because the lifespan is nearly always close to settledBy.
func (r replay) Before(generation int64) (pattern.Pattern, error) {
	// These balance the number of replays against the length of the bisection, and change no result.
	const firstStep, growth = 128, 8
	return r.at(max(generation-max(firstStep, growth*(r.settledBy-generation)), 0))
}

// at returns any generation of the soup, using the board for as long as the soup fits on it.
func (r replay) at(generation int64) (pattern.Pattern, error) {
	s := r.classifier
	s.load(r.soup)
	for room := true; room && s.generation()+stride <= generation; {
		room = s.step()
	}
	return r.Advance(s.present(), generation-s.generation())
}

// Advance runs a generation of the soup without the board.
func (r replay) Advance(p pattern.Pattern, n int64) (pattern.Pattern, error) {
	return fate.AdvanceSmall(r.classifier.ctx, p, n, r.classifier.memory.UpTo(engineBytes))
}

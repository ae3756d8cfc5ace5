package soup

import (
	"context"
	"errors"
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/pattern"
)

// Lifespan returns the first generation from which a soup that settles is only
// its final objects, run backwards. It takes several times as long as Classify.
func (s *Classifier) Lifespan(soup *Soup) (int64, error) {
	s.load(soup)
	end := s.run()
	f, err := s.fateAfter(soup, end)
	if err != nil {
		return 0, err
	}
	if !f.settles() {
		return 0, errors.New("it never settles")
	}
	late := f.generation
	if end == settled {
		late = min(late, s.restingSince())
	}
	// The answer is nearly always close to the end, so look back in growing steps.
	for back := int64(128); ; back *= 8 {
		// After their last clash, a soup that once equals the objects always will.
		early := max(late-back, 0)
		clash, clashed, err := s.analyzer.LastInteraction(f.objects, early-f.generation, late-f.generation)
		if err != nil {
			return 0, err
		}
		if clashed {
			early = f.generation + clash + 1
		}
		p, err := s.replay(soup, early)
		switch {
		case err != nil:
			return 0, err
		case !f.isReachedBy(p, early):
			return s.bisect(f, p, early, late)
		case clashed || early == 0:
			return early, nil
		}
		late = early
	}
}

// isReachedBy reports whether a generation of the soup is just the objects.
func (f fate) isReachedBy(p pattern.Pattern, generation int64) bool {
	return slices.Equal(object.ShapeOf(p), object.Compose(f.objects, generation-f.generation))
}

// bisect returns the first generation that has reached a fate, given that p,
// at early, has not and that late has.
func (s *Classifier) bisect(f fate, p pattern.Pattern, early, late int64) (int64, error) {
	for late-early > 1 {
		middle := (early + late) / 2
		later, err := s.advance(p, middle-early)
		if err != nil {
			return 0, err
		}
		if f.isReachedBy(later, middle) {
			late = middle
		} else {
			p, early = later, middle
		}
	}
	return late, nil
}

// replay returns any generation of a soup, using the board for as long as it can.
func (s *Classifier) replay(soup *Soup, generation int64) (pattern.Pattern, error) {
	s.load(soup)
	for room := true; room && s.generation()+stride <= generation; {
		room = s.step()
	}
	return s.advance(s.pattern(), generation-s.generation())
}

func (s *Classifier) advance(p pattern.Pattern, generations int64) (pattern.Pattern, error) {
	engine, err := s.engineWith(p)
	if err != nil {
		return p, err
	}
	defer engine.Close()
	_, err = engine.Advance(context.Background(), generations)
	return engine.Pattern(), err
}

package ash

import (
	"context"
	"errors"
	"slices"

	"github.com/boundless-life/life/internal/object"
	"github.com/boundless-life/life/internal/pattern"
)

// Lifespan returns the first generation from which a soup that settles is only
// its final objects, run backwards. It takes several times as long as Sift.
func (s *Sifter) Lifespan(soup *Soup) (int64, error) {
	s.load(soup)
	end := s.run()
	f, err := s.fateAfter(soup, end)
	if err != nil {
		return 0, err
	}
	if !f.settles() {
		return 0, errors.New("it never settles")
	}
	// After their last clash, a soup that once equals the objects always will.
	least, most := int64(0), f.generation
	if end == settled {
		most = min(most, s.restingSince())
	}
	clash, ok, err := s.lab.LastClash(f.objects, -f.generation, 0)
	if err != nil {
		return 0, err
	}
	if ok {
		least = f.generation + clash + 1
	}
	isFinal := func(p pattern.Pattern, generation int64) bool {
		return slices.Equal(object.ShapeOf(p), object.Compose(f.objects, generation-f.generation))
	}

	// The answer is nearly always close to the end, so look back in growing steps.
	for back := int64(16 * stride); least < most; back *= 8 {
		early := max(most-back, least)
		p, err := s.replay(soup, early)
		if err != nil {
			return 0, err
		}
		if !isFinal(p, early) {
			return s.bisect(p, early, most, isFinal)
		}
		most = early
	}
	return most, nil
}

// bisect returns the first generation that is final, given that p, at early,
// is not and that late is.
func (s *Sifter) bisect(p pattern.Pattern, early, late int64, isFinal func(pattern.Pattern, int64) bool) (int64, error) {
	for late-early > 1 {
		middle := (early + late) / 2
		later, err := s.advance(p, middle-early)
		if err != nil {
			return 0, err
		}
		if isFinal(later, middle) {
			late = middle
		} else {
			p, early = later, middle
		}
	}
	return late, nil
}

// replay returns any generation of a soup, using the arena for as long as it can.
func (s *Sifter) replay(soup *Soup, generation int64) (pattern.Pattern, error) {
	s.load(soup)
	for s.generation()+stride <= generation && s.step() {
	}
	return s.advance(s.pattern(), generation-s.generation())
}

func (s *Sifter) advance(p pattern.Pattern, generations int64) (pattern.Pattern, error) {
	engine, err := s.engineWith(p)
	if err != nil {
		return p, err
	}
	defer engine.Close()
	_, err = engine.Advance(context.Background(), generations)
	return engine.Pattern(), err
}

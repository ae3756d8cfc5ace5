package fate

import (
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/pattern"
)

// emits gives the result for an emitter that is proved. Like a lifespan, its onset is found
// by running the objects backward. The generations that are compared do not depend on
// the one in which the emitter was found, so neither does the result.
func (s *Search) emits(e *Emitter) (*Result, error) {
	matches := func(p pattern.Pattern) (bool, error) {
		t := generationOf(p) - e.Generation
		if t >= 0 {
			return true, nil
		}
		cells, ok := e.Before(t)
		return ok && p.Mass() == float64(len(cells)) && slices.Equal(object.ShapeOf(p), cells), nil
	}
	early, late := s.start, s.start
	for ok, _ := matches(late); !ok; ok, _ = matches(late) {
		early = late
		var err error
		late, err = s.Advance(early, max(generationOf(early), firstAge))
		if err != nil {
			return nil, err
		}
	}
	first, err := bisect(s.Advance, early, generationOf(late), matches)
	if err != nil {
		return nil, err
	}
	r := e.result()
	r.Onset = generationOf(first)
	return r, nil
}

package soup

import (
	"context"
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/pattern"
)

// outputUntil is how long the output of an emitter is counted for. It has no
// end, and apgsearch counts what is there when it stops, which is about then.
const outputUntil = 30_000

// emitter reports whether a generation is one gun, puffer or rake that will never
// be disturbed, and some objects. Its population repeats its growth after lag.
func (s *Classifier) emitter(p pattern.Pattern, generation, lag int64) (f fate, ok bool, err error) {
	// The true period can be twice the population's.
	e, err := s.analyzer.FindEmitter(object.ShapeOf(p), min(2*lag, maxPeriod))
	if err != nil {
		return f, false, unlessInconclusive(err)
	}
	outlook, err := s.analyzer.CheckCollisions(e)
	f.growth = s.analyzer.EmitterCode(e)
	if err != nil || outlook.Collides || f.growth == "" {
		return f, false, unlessInconclusive(err)
	}
	periods := max(outputUntil-generation-e.Start, 0) / e.Core.Period
	f.objects = append(slices.Repeat(e.Emits, int(periods)), e.Others()...)
	return f, true, nil
}

// growthCode names a soup that has been given up, from its population alone.
func (s *Classifier) growthCode(engine *tile.Engine, populations []int64) (string, error) {
	if lag, ok := object.Lag(recent(populations), 2); ok && lag*sampleEvery <= maxPeriod {
		each := make([]int64, 6*lag*sampleEvery)
		for i := range each {
			if _, err := engine.Advance(context.Background(), 1); err != nil {
				return "", err
			}
			each[i] = engine.Population()
		}
		if code, ok := object.LinearCode(each); ok {
			return code, nil
		}
	}
	return object.GrowthCode(populations), nil
}

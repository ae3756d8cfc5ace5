package fate

import (
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/pattern"
)

// Ash is a generation that consists only of still lifes, oscillators and spaceships.
type Ash struct {
	Objects []*object.Object
	// Generation is the one in which the objects were found, and is their time 0.
	Generation int64

	// If collides is set, collision is the first generation in which two of the
	// objects are near enough to affect each other.
	collides  bool
	collision int64
}

// FindAsh separates p into objects whose periods are at most maxPeriod. It
// returns nil if some of p is no such object, or if p is too large to separate.
func FindAsh(analyzer *object.Analyzer, p pattern.Pattern, maxPeriod int64) (*Ash, error) {
	objects, err := analyzer.Separate(object.ShapeOf(p), maxPeriod)
	if Inconclusive(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	now := generationOf(p)
	wait, collides, err := analyzer.NextEncounter(objects)
	if err != nil {
		return nil, err
	}
	return &Ash{Objects: objects, Generation: now, collides: collides, collision: now + wait}, nil
}

// Settled reports whether the objects never meet again. It is false for a nil Ash.
func (a *Ash) Settled() bool { return a != nil && !a.collides }

// cellsAt returns the cells that the objects have in any generation, if each is run alone.
func (a *Ash) cellsAt(generation int64) object.Shape {
	return object.Compose(a.Objects, generation-a.Generation)
}

// matches reports whether p is exactly the objects, run forward or backward to p's generation.
func (a *Ash) matches(p pattern.Pattern) bool {
	cells := a.cellsAt(generationOf(p))
	return p.Mass() == float64(len(cells)) && slices.Equal(object.ShapeOf(p), cells)
}

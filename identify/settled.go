package identify

import (
	"cmp"
	"errors"
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/pattern"
)

// listable reports whether p can be taken apart as a list of cells.
func (s *search) listable(p pattern.Pattern) bool {
	const maxCells, bytesPerCell = 1 << 22, 128
	return p.Mass() <= float64(min(maxCells, s.analyzer.MaxBytes()/bytesPerCell)) && withinReach(p)
}

// settled gives the result if a generation is only objects that never meet. If
// it is only objects, but two do meet, it notes the collision.
func (s *search) settled(p pattern.Pattern, maxPeriod int64) (*Result, error) {
	if !s.listable(p) {
		return nil, nil
	}
	objects, err := s.analyzer.Separate(object.ShapeOf(p), min(maxPeriod, s.limit))
	if errors.Is(err, object.ErrNotPeriodic) || tooLarge(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	now := generationOf(p)
	if when, ok := object.NextEncounter(objects); ok {
		s.collision = max(s.collision, now+when)
		return nil, nil
	}
	final, err := s.firstSettled(objects, now)
	if err != nil {
		return nil, err
	}
	if period, together := object.JointPeriod(objects); together && generationOf(final) == 0 && period <= MaxGenerations {
		s.parts, s.partsAt = objects, now
		return s.tryPeriod(period)
	}
	return &Result{
		Fate: Settles, Proved: true, Lifespan: generationOf(final), FinalPopulation: final.Population(), Objects: s.tally(objects, false),
	}, nil
}

// firstSettled returns the earliest generation from which the pattern is always
// the objects found at a later one, each run backward.
func (s *search) firstSettled(objects []*object.Object, found int64) (pattern.Pattern, error) {
	isComposed := func(p pattern.Pattern) bool {
		cells := object.Compose(objects, generationOf(p)-found)
		return p.Mass() == float64(len(cells)) && slices.Equal(object.ShapeOf(p), cells)
	}
	var first int64
	for _, shot := range slices.Backward(s.snapshots) {
		if shot.cells == nil || shot.generation >= found {
			continue
		}
		if !isComposed(*shot.cells) {
			first = shot.generation
			break
		}
	}
	// Run backward, ships may pass through other objects. After the last time
	// that they do, a generation that is the objects is followed only by such.
	when, clashed, err := s.analyzer.LastInteraction(objects, first-found, 0)
	if err != nil {
		return pattern.Pattern{}, err
	}
	if clashed {
		first = found + when + 1
	}
	return s.firstWhere(first, found, func(p pattern.Pattern) (bool, error) { return isComposed(p), nil })
}

// code returns an object's apgcode. The timeout cannot stop that, so it is not sought among very many cells.
func (s *search) code(o *object.Object) string {
	if int64(len(o.Phases[0])) > maxCodedCells/o.Period {
		return o.OversizeCode()
	}
	return s.analyzer.Code(o)
}

// tally counts objects by kind, and if asked, ships by direction too.
func (s *search) tally(objects []*object.Object, byDirection bool) (kinds []Object) {
	counts := map[Object]int64{}
	for _, o := range objects {
		kind := Object{Apgcode: s.code(o), Period: o.Period}
		if byDirection {
			kind.DX, kind.DY = o.Move.X, o.Move.Y
		}
		counts[kind]++
	}
	for kind, count := range counts {
		kind.Name, kind.Count = s.nameOfCode(kind.Apgcode), count
		kinds = append(kinds, kind)
	}
	slices.SortFunc(kinds, func(a, b Object) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(cmp.Or(a.Name, a.Apgcode), cmp.Or(b.Name, b.Apgcode)),
			cmp.Compare(a.DY, b.DY), cmp.Compare(a.DX, b.DX), cmp.Compare(a.Period, b.Period))
	})
	return kinds
}

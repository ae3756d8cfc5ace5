package object

import (
	"errors"
	"slices"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// A dense blot holds a glider's cells in countless ways, so the search for them is limited.
// These round numbers are many times what the gliders of a synthesis need.
const (
	maxTouchingCells = 256
	maxGlidersTried  = 1000
)

// gliderShapes has the glider in every phase and orientation, each with its first cell at (0, 0).
var gliderShapes = func() (shapes []Shape) {
	// The other two phases are mirror images of these.
	for _, phase := range [][5][2]int64{{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}, {{0, 0}, {2, 0}, {1, 1}, {2, 1}, {1, 2}}} {
		for symmetry := range pattern.Symmetries {
			cells := make([]geom.Cell, len(phase))
			for i, c := range phase {
				cells[i].X, cells[i].Y = symmetry.Apply(c[0], c[1])
			}
			shape := Sorted(cells)
			shapes = append(shapes, shape.Moved(shape[0].Mul(-1)))
		}
	}
	return shapes
}()

// SplitOffGliders divides cells that have no period into gliders and other objects that touch,
// but did not affect each other in the step before. Syntheses are often drawn at that moment.
// It returns nil if it finds no such division.
func (an *Analyzer) SplitOffGliders(cells Shape) ([]Part, error) {
	defer an.phases.Close()
	if len(cells) > maxTouchingCells {
		return nil, nil
	}
	tries := maxGlidersTried
	return an.splitOffGliders(cells, &tries)
}

func (an *Analyzer) splitOffGliders(cells Shape, tries *int) ([]Part, error) {
	for _, first := range cells {
		for _, shape := range gliderShapes {
			if *tries == 0 || !cells.contains(shape, first) {
				continue
			}
			*tries--
			parts, err := an.splitOff(shape.Moved(first), cells, tries)
			if parts != nil || err != nil {
				return parts, err
			}
		}
	}
	return nil, nil
}

// splitOff is splitOffGliders for the divisions that have a given glider.
func (an *Analyzer) splitOff(glider, cells Shape, tries *int) ([]Part, error) {
	const gliderPeriod = 4
	o, err := an.track(glider, gliderPeriod, Forever)
	if errors.Is(err, ErrNotPeriodic) { // The rule has no glider.
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	groups, err := an.firstGroups(cells.without(glider), commonPeriods)
	if err != nil {
		return nil, err
	}
	parts := []Part{{glider, o}}
	for _, g := range groups {
		if g.parts[0].Object == nil { // Such a part is the whole group.
			g.parts, err = an.splitOffGliders(g.cells, tries)
			if g.parts == nil {
				return nil, err
			}
		}
		parts = append(parts, g.parts...)
	}

	objects := make([]*Object, len(parts))
	for i, part := range parts {
		objects[i] = part.Object
	}
	reached, err := an.Advance(Compose(objects, -1), 1)
	if err != nil || !slices.Equal(reached, cells) {
		return nil, err
	}
	return parts, nil
}

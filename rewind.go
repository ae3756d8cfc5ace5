package life

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// RewindError says why a pattern cannot be rewound.
type RewindError struct {
	// Objects are a part that is not periodic, or the two objects that meet, as they are now.
	// There are none if no two alone are at fault, as at the edge of a bounded grid.
	Objects []Object
	// Generations is how far back the two objects last affect each other.
	Generations int64
}

func (e *RewindError) Error() string {
	name := func(o Object) string {
		return fmt.Sprintf("the %s at (%s, %s)", cmp.Or(o.Name, o.Apgcode, "part"), o.Cells.Bounds().X, o.Cells.Bounds().Y)
	}
	switch len(e.Objects) {
	case 1:
		return "cannot rewind: " + name(e.Objects[0]) + " is not a still life, an oscillator or a spaceship"
	case 2:
		return fmt.Sprintf("cannot rewind by %s or more: %s and %s meet", count.FormatInt(e.Generations), name(e.Objects[0]), name(e.Objects[1]))
	}
	return "cannot rewind: the objects, moved back and run forward again, do not give the pattern"
}

// Rewind returns a pattern that becomes p after n generations, made by moving each of p's
// [Pattern.Objects] back in time on its own. A glider may touch something that it has not yet
// affected. On a board that wraps, ships go back across the edges. The result is checked by running
// it forward with the options o. Its generation is n less than p's, but not below 0.
//
// Rewind fails with a [*RewindError] if some of p is not periodic, or if objects meet on the
// way. It also fails with ctx's error, [ErrOutOfMemory] or an [*OffGridError], and with
// [ErrUnsupportedRule] for Generations, History and B0.
func (p Pattern) Rewind(ctx context.Context, n *big.Int, o Options) (Pattern, error) {
	n = geom.OrZero(n)
	if n.Sign() < 0 {
		return Pattern{}, negativeGenerations(n)
	}
	if n.Sign() == 0 {
		return p, nil
	}
	if r := p.tree().Rule(); r.Family() == rule.History {
		return Pattern{}, fmt.Errorf("%w %v: the marks of a History rule cannot be rewound", ErrUnsupportedRule, r)
	}
	analyzer, regions, err := p.partition(ctx, ObjectOptions{Memory: o.Memory})
	if err != nil {
		return Pattern{}, err
	}
	defer analyzer.Close()
	memory, _ := newBudget(o.Memory) // partition has checked the number.
	meter := pattern.NewMeter(ctx, memory)
	var cells pattern.Pattern
	for i := range regions {
		r := &regions[i]
		if err := r.makePeriodic(analyzer); err != nil {
			return Pattern{}, err
		}
		cells = meter.Combine(cells, pattern.Union, r.rewound(meter, n))
	}
	if err := meter.Err(); err != nil {
		return Pattern{}, err
	}
	earlier := Pattern(p.tree().WithCells(cells)).WithGeneration(geom.Sub(p.tree().Generation(), n))
	ok, err := earlier.becomes(ctx, p, n, o)
	if err != nil {
		return Pattern{}, err
	}
	if !ok {
		return Pattern{}, whoMeets(analyzer, regions, n)
	}
	return earlier, nil
}

// makePeriodic replaces each part that is not periodic by the gliders and other objects
// that touch in it. It fails with a [*RewindError] if a part is something else.
func (r *region) makePeriodic(analyzer *object.Analyzer) error {
	var parts []object.Part
	for _, part := range r.parts {
		if part.Object != nil {
			parts = append(parts, part)
			continue
		}
		touching, err := analyzer.SplitOffGliders(part.Cells)
		if err != nil {
			return err
		}
		if touching == nil {
			culprit, err := r.describe(analyzer, part, map[string]string{})
			if err != nil {
				return err
			}
			return &RewindError{Objects: []Object{culprit}}
		}
		parts = append(parts, touching...)
	}
	r.parts = parts
	return nil
}

// objects returns the objects of a region whose parts are all periodic.
func (r region) objects() []*object.Object {
	objects := make([]*object.Object, len(r.parts))
	for i, part := range r.parts {
		objects[i] = part.Object
	}
	return objects
}

// rewound returns the cells that the region's objects had n generations ago, each on its own.
func (r region) rewound(meter *pattern.Meter, n *big.Int) (cells pattern.Pattern) {
	for part := range object.ComposeFar(r.objects(), geom.Neg(n)) {
		cells = meter.Combine(cells, pattern.Union, wrapped(meter, r.blank.WithCells(part.Move(r.x, r.y))))
	}
	return cells
}

// becomes reports whether p has the cells of later after n generations.
func (p Pattern) becomes(ctx context.Context, later Pattern, n *big.Int, o Options) (bool, error) {
	u, err := NewUniverse(p, o)
	if err != nil {
		return false, err
	}
	defer u.Close()
	if err := u.AdvanceBig(ctx, n); err != nil {
		return false, err
	}
	reached, err := u.Snapshot(ctx)
	return reached.Equal(later), err
}

// whoMeets returns the error that names the last two objects to meet in the past n generations.
func whoMeets(analyzer *object.Analyzer, regions []region, n *big.Int) error {
	e := new(RewindError)
	from := -geom.Min(n, big.NewInt(object.MaxCoordinate)).Int64()
	for _, r := range regions {
		meeting, err := analyzer.LastMeeting(r.objects(), from)
		if err != nil {
			return err
		}
		if meeting.A == nil {
			continue
		}
		from = meeting.When
		e = &RewindError{Generations: -meeting.When}
		for _, part := range r.parts {
			if part.Object != meeting.A && part.Object != meeting.B {
				continue
			}
			culprit, err := r.describe(analyzer, part, map[string]string{})
			if err != nil {
				return err
			}
			e.Objects = append(e.Objects, culprit)
		}
	}
	return e
}

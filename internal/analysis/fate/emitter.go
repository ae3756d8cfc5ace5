package fate

import (
	"context"
	"math/big"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// Emitter is a gun, a puffer or a rake that was found in a pattern.
type Emitter struct {
	*object.Emitter
	// Generation is the emitter's time 0.
	Generation int64

	collisions object.CollisionCheck
	// refuted says that a later generation does not have the population that the emitter predicts.
	refuted bool
}

// plausible reports whether e may be the pattern's fate. It is false for a nil Emitter.
func (e *Emitter) plausible() bool { return e != nil && !e.refuted }

// findEmitter looks in p for one periodic core among loose objects, and checks
// whether anything will ever collide. The span is that of [object.Analyzer.FindEmitter].
// The error is [object.ErrNotPeriodic] if there is no such core.
func findEmitter(analyzer *object.Analyzer, p pattern.Pattern, span int64) (*Emitter, error) {
	found, err := analyzer.FindEmitter(object.ShapeOf(p), span)
	if err != nil {
		return nil, err
	}
	collisions, err := analyzer.CheckCollisions(found)
	if err != nil {
		return nil, err
	}
	return &Emitter{Emitter: found, Generation: generationOf(p) + found.Start, collisions: collisions}, nil
}

// result returns the fate of a pattern in whose emitter no collision was found.
func (e *Emitter) result() *Result {
	r := &Result{Kind: Emits, Proved: e.collisions.Proved, Emitter: e}
	if e.Complete() {
		r.Code = emitterCode(e.Emitter)
	}
	return r
}

// predicts reports whether a generation has the population that the emitter would give it.
func (s *Search) predicts(e *Emitter, generation int64, population float64) (bool, error) {
	// A huge population is a sum of rounded numbers, so the last few of its 53 bits may be off.
	const rounding = 1.0 / (1 << 48)
	t := max(generation-e.Generation, 0)
	core, err := s.Advance(s.start.WithCells(e.Core.Phases[0].Pattern()), t%e.Core.Period)
	if err != nil {
		return false, err
	}
	want, _ := e.LoosePopulation(t).Float64()
	want += core.Mass()
	return max(want-population, population-want) <= want*rounding, nil
}

// roundUp returns the least multiple of step that is at least n.
func roundUp(n, step int64) int64 { return (n + step - 1) / step * step }

// LocateCore finds the core of a pattern that is known to become an emitter of
// the given period. It returns the box that the core would cover in the first
// period, had it been there from the start. That can be far from a seed that
// takes long to become an emitter. ok is false if the limits are reached first.
func LocateCore(ctx context.Context, p pattern.Pattern, period int64, limits Limits, memory *budget.Budget, advance object.AdvanceFunc) (box geom.Rect, ok bool, err error) {
	analyzer, err := object.NewAnalyzer(ctx, p.Rule(), memory)
	if err != nil {
		return box, false, err
	}
	defer analyzer.Close()
	// An object counts as emitted once it has been undisturbed for the span. The 60 is
	// a round choice, and a multiple of the periods of the usual debris and ships.
	span := roundUp(60, period)
	var elapsed int64
	for wait := span; wait < limits.Generations && p.Mass() < float64(limits.Cells); wait *= 2 {
		bounds := p.Bounds()
		if geom.Max(bounds.Width, bounds.Height).Cmp(big.NewInt(object.MaxCoordinate)) > 0 {
			break
		}
		e, err := analyzer.FindEmitter(object.ShapeOf(p.AtOrigin()), span)
		if err != nil && !Inconclusive(err) {
			return box, false, err
		}
		if err == nil && e.Core.Period == period {
			core, move := e.CoreBox(), e.Core.Move
			width, height := core.Size()
			age := elapsed + e.Start
			box = geom.NewRect(core.Min.X-move.X*age/period, core.Min.Y-move.Y*age/period, width, height)
			box.X, box.Y = geom.Add(box.X, bounds.X), geom.Add(box.Y, bounds.Y)
			return box, true, nil
		}
		p, err = advance(p, wait)
		if err != nil {
			return box, false, err
		}
		elapsed += wait
	}
	return box, false, nil
}

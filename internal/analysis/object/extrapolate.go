package object

import (
	"context"
	"iter"
	"math/big"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// ComposeFar is [Compose] for any time. It yields the cells in parts, one for each way of moving.
func ComposeFar(objects []*Object, t *big.Int) iter.Seq[pattern.Pattern] {
	// Whole periods only move an object, so those that move alike can go any distance together.
	type motion struct {
		period int64
		move   geom.Cell
	}
	alike := map[motion][]*Object{}
	for _, o := range objects {
		alike[motion{o.Period, o.Move}] = append(alike[motion{o.Period, o.Move}], o)
	}
	return func(yield func(pattern.Pattern) bool) {
		for m, objects := range alike {
			periods, rest := new(big.Int).DivMod(t, big.NewInt(m.period), new(big.Int))
			x, y := geom.Mul(periods, big.NewInt(m.move.X)), geom.Mul(periods, big.NewInt(m.move.Y))
			if !yield(Compose(objects, rest.Int64()).Pattern().Move(x, y)) {
				return
			}
		}
	}
}

const (
	// Two velocities differ by at least one cell in extrapolatedPeriod² generations. So objects in
	// a square of extrapolatedSide meet long before [Forever], where the search for a meeting ends, or never.
	extrapolatedPeriod = 1 << 12
	extrapolatedSide   = 1 << 32
)

// Extrapolate returns the cells that p has n generations later, if it consists of periodic objects
// that never meet. It reports false if it finds no proof of that, for any reason, before ctx ends.
// p must be small enough to list.
func Extrapolate(ctx context.Context, p pattern.Pattern, n *big.Int, memory *budget.Budget) (later pattern.Pattern, ok bool) {
	box := p.Bounds()
	if p.Rule().Grid().Bounded() || max(geom.Float(box.Width), geom.Float(box.Height)) > extrapolatedSide {
		return later, false
	}
	memory = memory.UpTo(memory.Free())
	defer memory.Close()
	if memory.Reserve(int64(p.Mass())*SeparatedCellBytes) != nil {
		return later, false
	}
	an, err := NewAnalyzer(ctx, p.Rule(), memory)
	if err != nil {
		return later, false
	}
	defer an.Close()
	defer an.phases.Close()
	objects, err := an.periodicGroups(ShapeOf(p.Move(geom.Neg(box.X), geom.Neg(box.Y))), extrapolatedPeriod)
	if err != nil {
		return later, false
	}
	if _, meet, err := an.NextEncounter(objects); meet || err != nil {
		return later, false
	}
	meter := pattern.NewMeter(ctx, memory)
	for cells := range ComposeFar(objects, n) {
		later = meter.Combine(later, pattern.Union, cells)
	}
	return later.Move(box.X, box.Y), meter.Err() == nil
}

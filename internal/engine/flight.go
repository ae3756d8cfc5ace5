package engine

import (
	"context"
	"math/big"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
)

// A flight is a stretch of a run on a bounded grid in which no cell can reach an
// edge. A Runner of its own makes it on the plane, with either engine.

// longFlight is the fewest generations that are worth a Runner.
const longFlight = 1 << 12

// takeOff gives up whatever holds the cells for a flight from p, of no length yet.
func (b *bounded) takeOff(p pattern.Pattern) error {
	o := b.options
	o.Memory -= o.Memory / 5 // for the copy that cycle keeps
	flight, err := New(p.WithRule(b.rule.OnPlane()), o)
	if err == nil {
		b.Close()
		b.flight, b.flightLeft = flight, 0
	}
	return err
}

// fly makes one step of the flight. At its end, it plans another or lands.
func (b *bounded) fly(ctx context.Context, most int64, underWay watcher) (*big.Int, error) {
	if b.flightLeft == 0 {
		p, err := b.Copy(ctx)
		if err != nil {
			return new(big.Int), err
		}
		clearance := b.clearanceOf(p)
		if clearance < longFlight {
			return new(big.Int), b.land(ctx, p)
		}
		b.flightLeft = clearance &^ (kernel.Halo - 1)
		b.closes(0, b) // with the copy at hand, a fingerprint would save nothing
		return new(big.Int), nil
	}
	before := b.flight.Generation()
	err := b.flight.proceed(ctx, big.NewInt(min(most, b.flightLeft)), underWay)
	made := new(big.Int).Sub(b.flight.Generation(), before)
	b.flightLeft -= made.Int64()
	b.count(made.Int64())
	return made, err
}

// clearanceOf returns how many cells lie between p and the nearest edge.
func (b *bounded) clearanceOf(p pattern.Pattern) int64 {
	clearance := int64(endless)
	if p.Empty() {
		return clearance
	}
	grid, r := b.rule.Grid(), p.Bounds()
	if grid.Width > 0 {
		clearance = min(r.X.Int64()-b.box.Min.X, b.box.Max.X+1-r.Right().Int64())
	}
	if grid.Height > 0 {
		clearance = min(clearance, r.Y.Int64()-b.box.Min.Y, b.box.Max.Y+1-r.Bottom().Int64())
	}
	return clearance
}

// land puts the flight's cells on the tiles. If that fails, it can be called again.
func (b *bounded) land(ctx context.Context, p pattern.Pattern) error {
	if err := b.takeOff(p); err != nil { // a Runner that has not begun holds only the copy
		return err
	}
	// Far from the origin, the tiles would count from a corner of their own, along both axes.
	grid, r := b.rule.Grid(), p.Bounds()
	if b.x, b.y = new(big.Int), new(big.Int); grid.Width == 0 {
		b.x = r.X
	} else if grid.Height == 0 {
		b.y = r.Y
	}
	err := b.Load(ctx, p.Move(new(big.Int).Neg(b.x), new(big.Int).Neg(b.y)))
	if err == nil {
		b.flight = nil
	}
	return err
}

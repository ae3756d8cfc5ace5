package engine

import (
	"context"
	"math/big"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
)

// An edge-free stretch is a part of a run on a bounded grid in which no cell can
// reach an edge. Cells move at most one place a generation, so the stretch lasts as
// many generations as there are cells between the pattern and the nearest edge.
// For that long the grid behaves as the plane, and an inner Runner runs the pattern
// there with any engine.

// minEdgeFree is the shortest stretch that is worth copying the cells to the plane
// and back. It is a round number, not a measured one.
const minEdgeFree = 1 << 12

// moveToPlane closes whatever holds the cells, and gives p to a new inner Runner.
// The next step finds the length of the stretch.
func (b *bounded) moveToPlane(p pattern.Pattern) {
	b.Close()
	b.plane = newRunner(p.WithRule(b.rule.OnPlane()), b.planeOptions, b.now)
	b.edgeFreeLeft = 0
}

// planeOptions returns the options of the inner Runners of a grid that has the given memory.
func planeOptions(o Options, memory *budget.Budget) Options {
	return Options{Kind: o.Kind, Threads: o.Threads, Budget: memory.Part(budget.BoundedPlane), FreeGarbage: o.FreeGarbage}
}

// stepOnPlane makes one step of the stretch. When the stretch has ended, it
// begins another or moves the cells to the tiles, and makes no generation.
func (b *bounded) stepOnPlane(ctx context.Context, most int64, progress stepProgress) (*big.Int, error) {
	if b.edgeFreeLeft == 0 {
		p, err := b.Copy(ctx)
		if err != nil {
			return new(big.Int), err
		}
		clearance := b.clearanceOf(p)
		if clearance < minEdgeFree {
			return new(big.Int), b.moveToTiles(ctx, p)
		}
		b.edgeFreeLeft = clearance &^ (kernel.Halo - 1) // whole rounds of the tile engine
		b.cycle.observe(0, b.pattern)                   // with the copy at hand, a fingerprint would save nothing
		return new(big.Int), nil
	}
	before := b.plane.Generation()
	err := b.plane.proceed(ctx, big.NewInt(min(most, b.edgeFreeLeft)), progress)
	made := new(big.Int).Sub(b.plane.Generation(), before)
	b.edgeFreeLeft -= made.Int64()
	b.cycle.count(made.Int64())
	return made, err
}

// clearanceOf returns how many cells lie between the live cells of p and the nearest
// edge. Marks do not count, since they affect only live cells beside them.
func (b *bounded) clearanceOf(p pattern.Pattern) int64 {
	clearance := int64(endless)
	if p.Mass() == 0 {
		return clearance
	}
	grid := b.rule.Grid()
	r := p.Bounds()
	if grid.Width > 0 {
		clearance = min(r.X.Int64()-b.box.Min.X, b.box.Max.X+1-r.Right().Int64())
	}
	if grid.Height > 0 {
		clearance = min(clearance, r.Y.Int64()-b.box.Min.Y, b.box.Max.Y+1-r.Bottom().Int64())
	}
	return clearance
}

// moveToTiles puts the inner Runner's cells, p, on the tiles. If that fails, it can be called again.
func (b *bounded) moveToTiles(ctx context.Context, p pattern.Pattern) error {
	// A new Runner holds only p, so this frees the engine's memory and still keeps the cells.
	b.moveToPlane(p)
	err := b.tiles.Load(ctx, p.WithRule(b.rule))
	if err == nil {
		b.plane = nil
	}
	return err
}

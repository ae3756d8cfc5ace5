package engine

import (
	"context"
	"math/big"
	"math/bits"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// bounded runs a bounded grid on tiles, which join its edges. Now and then it scans the
// cells. If they have come back, it skips whole cycles (cycle.go). If all are far from
// the edges, they leave the tiles for a run on the plane (edgefree.go).
type bounded struct {
	rule  rule.Rule
	box   geom.Box // the cells of the grid
	cycle cycle

	tiles     *tile.Engine // empty while plane has the cells
	untilScan int64        // generations

	plane        *Runner // nil while the tiles have the cells
	planeOptions Options
	now          clock
	edgeFreeLeft int64 // the generations in which no cell of plane can reach an edge
}

func openBounded(p pattern.Pattern, o Options, memory *budget.Budget, now clock) (engine, error) {
	tiles, err := tile.New(p.Rule(), o.Threads, memory.Part(budget.BoundedTiles))
	if err != nil {
		return nil, err
	}
	b := &bounded{rule: p.Rule(), box: tile.GridBox(p.Rule().Grid()), tiles: tiles, planeOptions: planeOptions(o, memory), now: now}
	b.moveToPlane(p) // the first step moves the cells to the tiles if they are near an edge
	return b, nil
}

func (b *bounded) step(ctx context.Context, n *big.Int, slice time.Duration, progress stepProgress) (*big.Int, error) {
	if skipped := b.cycle.wholeCycles(n); skipped.Sign() > 0 {
		return skipped, nil
	}
	left := int64(endless)
	if n.IsInt64() {
		left = min(n.Int64(), left)
	}
	if b.plane != nil {
		return b.stepOnPlane(ctx, left, progress)
	}
	var made int64
	for until := time.Now().Add(slice); made < left && (made == 0 || time.Now().Before(until)); {
		if b.untilScan == 0 && b.scan() {
			break
		}
		advanced, err := b.tiles.AdvanceUntil(ctx, min(b.untilScan, left-made), until)
		made += advanced
		b.untilScan -= advanced
		b.cycle.count(advanced)
		if err != nil {
			return big.NewInt(made), err
		}
	}
	return big.NewInt(made), nil
}

// minScanInterval is the fewest generations between two scans: eight rounds, so
// that a scan costs little beside them.
const minScanInterval = 8 * tile.MaxStride

// scan reports whether the run can go on in a quicker way, because it has found a
// cycle or has moved the cells to the plane.
func (b *bounded) scan() bool {
	var fingerprint uint64
	var inUse uint
	clearance := int64(endless) // a lower bound on the distance of the cells from the edges
	for at, core := range b.tiles.Cores() {
		if *core == (kernel.Core{}) {
			continue
		}
		inUse++
		place := pattern.HashPair(uint64(at.X), uint64(at.Y))
		for y := 0; y < len(core); y += 2 {
			fingerprint += pattern.HashPair(core[y]+place+uint64(y), core[y+1])
		}
		clearance = min(clearance, at.X-b.box.Min.X, at.Y-b.box.Min.Y, b.box.Max.X-at.X-tile.Size, b.box.Max.Y-at.Y-tile.Size)
	}
	// A scan reads the tiles that sleep too, so the interval grows with their number. It
	// depends only on the cells, so each pass through a cycle is observed at the same states.
	// It is even, as an edge-free stretch is, so a rule that strobes is always observed in one phase.
	b.untilScan = max(minScanInterval, int64(1)<<bits.Len(inUse))
	if b.cycle.observe(fingerprint, b.pattern) {
		return true
	}
	if clearance >= minEdgeFree {
		b.moveToPlane(b.pattern())
		return true
	}
	return false
}

func (b *bounded) Copy(ctx context.Context) (pattern.Pattern, error) {
	if b.plane != nil {
		return b.plane.cells(ctx)
	}
	return b.tiles.Copy(ctx)
}

func (b *bounded) pattern() pattern.Pattern {
	p, _ := b.Copy(context.Background())
	return p
}

func (b *bounded) Population() *big.Int {
	if b.plane != nil {
		return b.plane.Population()
	}
	return big.NewInt(b.tiles.Population())
}

// kind returns the engine that has the cells.
func (b *bounded) kind() Kind {
	if b.plane != nil && b.plane.Kind() != Auto {
		return b.plane.Kind()
	}
	return Tile
}

func (b *bounded) Close() {
	if b.plane != nil {
		b.plane.Close()
	}
	b.tiles.Close()
}

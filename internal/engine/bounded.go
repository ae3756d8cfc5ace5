package engine

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// bounded runs a bounded grid on tiles, a generation at a time. For each it copies
// the cells of the edges to the ring just outside the grid, steps, and clears what is
// outside. A wider ring and a longer stride would not do, since a mirrored copy
// evolves wrongly in a rule that lacks the symmetry.
//
// While no cell is near an edge, the tiles take their usual stride. While all cells
// are far from the edges, they leave the tiles for a run on the plane (edgefree.go).
type bounded struct {
	rule  rule.Rule
	box   geom.Box // the cells of the grid
	cycle cycle

	tiles  *tile.Engine // empty while plane has the cells
	x, y   *big.Int     // the position of the tiles' origin; 0 except along an endless axis
	edge   []geom.Cell  // scratch space of joinEdges
	images [][2]int64   // the same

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
	b := &bounded{rule: p.Rule(), box: gridBox(p), tiles: tiles, planeOptions: planeOptions(o, memory), now: now}
	b.moveToPlane(p) // the first step moves the cells to the tiles if they are near an edge
	return b, nil
}

// gridBox returns the cells of p's grid.
func gridBox(p pattern.Pattern) geom.Box {
	box := geom.Box{Min: geom.Cell{X: -endless, Y: -endless}, Max: geom.Cell{X: endless, Y: endless}}
	grid, rect := p.Rule().Grid(), p.GridRect()
	if grid.Width > 0 {
		box.Min.X, box.Max.X = rect.X.Int64(), rect.Right().Int64()-1
	}
	if grid.Height > 0 {
		box.Min.Y, box.Max.Y = rect.Y.Int64(), rect.Bottom().Int64()-1
	}
	return box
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
		fingerprint, clearance := b.scanTiles()
		if b.cycle.observe(fingerprint, b.pattern) {
			break
		}
		if clearance >= minEdgeFree {
			b.moveToPlane(b.pattern())
			break
		}
		// How far advance goes depends only on the cells, so each pass through a cycle is observed at the same states.
		advanced, err := b.advance(ctx, clearance, left-made)
		made += advanced
		b.cycle.count(advanced)
		if err != nil {
			return big.NewInt(made), err
		}
	}
	return big.NewInt(made), nil
}

// scanTiles returns a hash of the cells, and a lower bound on their distance from the edges.
func (b *bounded) scanTiles() (fingerprint uint64, clearance int64) {
	clearance = endless / 2
	for at, core := range b.tiles.Cores() {
		if *core == (kernel.Core{}) {
			continue
		}
		place := pattern.HashPair(uint64(at.X), uint64(at.Y))
		for y := 0; y < len(core); y += 2 {
			fingerprint += pattern.HashPair(core[y]+place+uint64(y), core[y+1])
		}
		clearance = min(clearance, at.X-b.box.Min.X, at.Y-b.box.Min.Y, b.box.Max.X-at.X-tile.Size, b.box.Max.Y-at.Y-tile.Size)
	}
	return fingerprint, clearance
}

// advance makes the whole rounds in which no cell can reach an edge. If there are
// none, it makes one round's worth of single generations. It never makes more than most.
func (b *bounded) advance(ctx context.Context, clearance, most int64) (made int64, err error) {
	if edgeFree := min(clearance&^(kernel.Halo-1), most); edgeFree > 0 {
		return b.tiles.Advance(ctx, edgeFree)
	}
	for made < min(kernel.Halo, most) && err == nil {
		var one int64
		err = b.joinEdges()
		if err == nil {
			one, err = b.tiles.Advance(ctx, 1)
		}
		b.tiles.Crop(b.box)
		made += one
	}
	return made, err
}

// joinEdges makes each cell of the ring outside the grid live if the cell that it stands for is.
func (b *bounded) joinEdges() error {
	grid := b.rule.Grid()
	if grid.Walled() {
		return nil
	}
	b.edge = b.tiles.AppendOutside(b.edge[:0], b.box.Grow(-1))
	for _, cell := range b.edge {
		b.images = grid.AppendImages(b.images[:0], cell.X, cell.Y)
		for _, image := range b.images {
			if err := b.tiles.Set(image[0], image[1], true); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bounded) Copy(ctx context.Context) (pattern.Pattern, error) {
	if b.plane != nil {
		return b.plane.Snapshot(ctx)
	}
	p, err := b.tiles.Copy(ctx)
	return p.Move(b.x, b.y), err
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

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

// bounded runs a bounded grid on tiles, a generation at a time: it copies the
// cells of the edges to the ring just outside, steps, and clears what is outside.
// Longer strides would not do, since a mirrored halo evolves wrongly in a rule
// that lacks the symmetry. While no cell is near an edge, the grid is the plane,
// and while all are far from one they leave the tiles for a flight (flight.go).
type bounded struct {
	*tile.Engine // empty during a flight
	options      Options
	rule         rule.Rule
	box          geom.Box
	x, y         *big.Int // where the tiles' origin is, along an axis that has no end
	edge         []geom.Cell
	images       [][2]int64
	flight       *Runner // or nil
	flightLeft   int64   // generations in which no cell of the flight can reach an edge
	cycle
}

const endless = 1 << 62

// boundedShare leaves room for one more copy than tileShare, which cycle keeps.
func boundedShare(memory int64) int64 { return memory / 5 * 2 }

func openBounded(p pattern.Pattern, o Options) (engine, error) {
	b := &bounded{options: o, rule: p.Rule()}
	b.box = geom.Box{Min: geom.Cell{X: -endless, Y: -endless}, Max: geom.Cell{X: endless, Y: endless}}
	grid, rect := p.Rule().Grid(), p.GridRect()
	if grid.Width > 0 {
		b.box.Min.X, b.box.Max.X = rect.X.Int64(), rect.Right().Int64()-1
	}
	if grid.Height > 0 {
		b.box.Min.Y, b.box.Max.Y = rect.Y.Int64(), rect.Bottom().Int64()-1
	}
	var err error
	if b.Engine, err = tile.New(b.rule, o.Threads, budget.New(boundedShare(o.Memory))); err == nil {
		err = b.takeOff(p) // the first step lands, if the cells are near an edge
	}
	if err != nil {
		return nil, err
	}
	return b, nil
}

func (b *bounded) step(ctx context.Context, n *big.Int, slice time.Duration, underWay watcher) (*big.Int, error) {
	if skipped := b.wholeCycles(n); skipped.Sign() > 0 {
		return skipped, nil
	}
	left := int64(endless)
	if n.IsInt64() {
		left = min(n.Int64(), left)
	}
	if b.flight != nil {
		return b.fly(ctx, left, underWay)
	}
	var made int64
	for until := time.Now().Add(slice); made < left && (made == 0 || time.Now().Before(until)); {
		fingerprint, clearance := b.survey()
		if b.closes(fingerprint, b) {
			break
		}
		if clearance >= longFlight {
			return big.NewInt(made), b.takeOff(b.Pattern())
		}
		// How far this goes depends only on the cells, so that a cycle is met at the same points each time round.
		advanced, err := b.advance(ctx, clearance, left-made)
		made += advanced
		if b.count(advanced); err != nil {
			return big.NewInt(made), err
		}
	}
	return big.NewInt(made), nil
}

// survey returns a hash of the cells, and a distance that none is nearer to an edge than.
func (b *bounded) survey() (fingerprint uint64, clearance int64) {
	clearance = endless / 2
	for at, core := range b.Cores() {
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

func (b *bounded) advance(ctx context.Context, clearance, most int64) (made int64, err error) {
	if open := min(clearance&^(kernel.Halo-1), most); open > 0 {
		return b.Advance(ctx, open)
	}
	for made < min(kernel.Halo, most) && err == nil {
		var one int64
		if err = b.joinEdges(); err == nil {
			one, err = b.Advance(ctx, 1)
		}
		b.Crop(b.box)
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
	b.edge = b.AppendOutside(b.edge[:0], b.box.Grow(-1))
	for _, cell := range b.edge {
		b.images = grid.AppendImages(b.images[:0], cell.X, cell.Y)
		for _, image := range b.images {
			if err := b.Set(image[0], image[1], true); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bounded) Copy(ctx context.Context) (pattern.Pattern, error) {
	if b.flight != nil {
		return b.flight.Snapshot(ctx)
	}
	p, err := b.Engine.Copy(ctx)
	return p.Move(b.x, b.y), err
}

func (b *bounded) Pattern() pattern.Pattern {
	p, _ := b.Copy(context.Background())
	return p
}

func (b *bounded) population() *big.Int {
	if b.flight != nil {
		return b.flight.Population()
	}
	return big.NewInt(b.Population())
}

// kind returns the engine that has the cells.
func (b *bounded) kind() Kind {
	if b.flight != nil && b.flight.Kind() == Hash {
		return Hash
	}
	return Tile
}

func (b *bounded) SetMemory(bytes int64) { _ = b.SetBudget(budget.New(boundedShare(bytes))) }

func (b *bounded) Close() {
	if b.flight != nil {
		b.flight.Close()
	}
	b.Engine.Close()
}

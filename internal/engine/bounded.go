package engine

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/kernel"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
	"github.com/boundless-life/life/internal/tile"
)

// bounded runs a bounded grid on tiles, a generation at a time: it copies the
// cells of the edges to the ring just outside, steps, and clears what is outside.
// Longer strides would not do, since a mirrored halo evolves wrongly in a rule
// that lacks the symmetry. While no cell is near an edge, the grid is the plane.
type bounded struct {
	*tile.Engine
	options Options // for a long flight across the open grid
	rule    rule.Rule
	box     tile.Box
	x, y    *big.Int // where the tiles' origin is, along an axis that has no end
	edge    []pattern.Cell
	images  [][2]int64
	cycle
}

const (
	endless = 1 << 62
	// A flight of so many generations is worth a Runner of its own.
	longFlight = 1 << 12
)

// boundedShare leaves room for one more copy than tileShare, which cycle keeps.
func boundedShare(memory int64) int64 { return memory / 5 * 2 }

func openBounded(ctx context.Context, p pattern.Pattern, o Options) (engine, error) {
	b := &bounded{options: o, rule: p.Rule(), x: new(big.Int), y: new(big.Int)}
	b.box = tile.Box{Min: pattern.Cell{X: -endless, Y: -endless}, Max: pattern.Cell{X: endless, Y: endless}}
	grid, rect := p.Rule().Grid(), p.GridRect()
	if grid.Width > 0 {
		b.box.Min.X, b.box.Max.X = rect.X.Int64(), rect.Right().Int64()-1
	} else {
		b.x = rect.X
	}
	if grid.Height > 0 {
		b.box.Min.Y, b.box.Max.Y = rect.Y.Int64(), rect.Bottom().Int64()-1
	} else {
		b.y = rect.Y
	}
	var err error
	b.Engine, err = loadTiles(ctx, p.Move(new(big.Int).Neg(b.x), new(big.Int).Neg(b.y)), o.Threads, boundedShare(o.Memory))
	if err != nil {
		return nil, err
	}
	return b, nil
}

func (b *bounded) step(ctx context.Context, n *big.Int, slice time.Duration, _ func(*big.Int, float64)) (*big.Int, error) {
	if skipped := b.wholeCycles(n); skipped.Sign() > 0 {
		return skipped, nil
	}
	left := int64(endless)
	if n.IsInt64() {
		left = min(n.Int64(), left)
	}
	var made int64
	for until := time.Now().Add(slice); made < left && (made == 0 || time.Now().Before(until)); {
		fingerprint, clearance := b.survey()
		if b.closes(fingerprint, b.Engine) {
			break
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
	switch flight := min(clearance&^(kernel.Halo-1), most); {
	case flight >= longFlight:
		return b.fly(ctx, flight)
	case flight > 0:
		return b.Advance(ctx, flight)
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

// fly makes generations in which no cell can reach an edge, with either engine.
// If that fails, the tiles are as they were.
func (b *bounded) fly(ctx context.Context, n int64) (int64, error) {
	o := b.options
	o.Memory -= boundedShare(o.Memory)
	later, err := Advance(ctx, b.Engine.Pattern().WithRule(b.rule.OnPlane()), big.NewInt(n), o)
	var landed *tile.Engine
	if err == nil {
		landed, err = loadTiles(ctx, later, o.Threads, boundedShare(b.options.Memory))
	}
	if doesNotFit(err) { // let the tiles find out at which generation
		return b.Advance(ctx, n)
	}
	if err != nil {
		return 0, err
	}
	b.Close()
	b.Engine = landed
	return n, nil
}

// joinEdges makes each cell of the ring outside the grid live if the cell that it stands for is.
func (b *bounded) joinEdges() error {
	grid := b.rule.Grid()
	if grid.Walled() {
		return nil
	}
	b.edge = b.AppendOutside(b.edge[:0], b.box.Inset(1))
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

func (b *bounded) Pattern() pattern.Pattern { return b.Engine.Pattern().Move(b.x, b.y) }

func (b *bounded) population() *big.Int { return big.NewInt(b.Population()) }

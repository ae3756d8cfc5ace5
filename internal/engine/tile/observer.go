package tile

import (
	"context"
	"math/bits"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// Observer runs the engine one generation a round, for a caller that must see
// every generation. After each it knows the population and which tiles changed.
// Its cells must be within 2^59 of the origin. It must be closed.
type Observer struct {
	// Population is the number of live cells.
	Population int64
	// Generation counts the generations since the cells were loaded.
	Generation int64
	// Flips counts the births and deaths since the cells were loaded.
	Flips int64
	// Work counts the visits to tiles since the cells were loaded, and one more
	// for each generation. It measures cost without a clock.
	Work int64

	ctx      context.Context
	engine   *Engine
	origin   geom.Cell // the top-left cell of tile (0, 0)
	changed  []*tile   // in the last generation
	envelope Mask      // nil until KeepEnvelope is called

	envelopeBytes int64 // reserved for the envelope
}

// NewObserver returns an empty observer that reserves its bytes from memory.
// The stepper's rule must be plain, and observers on one goroutine may share it. Once ctx is done, loading and
// stepping fail with ctx's error.
func NewObserver(ctx context.Context, stepper *kernel.Stepper, memory *budget.Budget) *Observer {
	return &Observer{ctx: ctx, engine: newEngine(stepper, 1, memory)}
}

// Close gives the observer's memory back and leaves it empty.
func (o *Observer) Close() {
	o.engine.Close()
	o.reset()
}

// reset removes the cells and zeroes the counts.
func (o *Observer) reset() {
	// Clearing takes time for every tile ever allocated, so the tiles of one
	// large pattern would slow down all the small ones that are loaded after it.
	if len(o.engine.byNumber) > firstChunk {
		o.engine.free()
	}
	o.engine.clear()
	o.engine.forget()
	o.engine.grid = nil
	if o.envelopeBytes > 0 {
		o.engine.memory.Release(o.envelopeBytes)
	}
	// Loading wakes exactly the tiles that need it, so the first round need not wake all.
	o.engine.stride = 1
	*o = Observer{ctx: o.ctx, engine: o.engine, changed: o.changed[:0]}
}

// Load starts again from a list of cells in reading order, on the plane.
func (o *Observer) Load(cells []geom.Cell) error {
	o.reset()
	if len(cells) > 0 {
		// With the first cell in the upper middle of a tile, a small shape needs no other tile.
		o.origin = cells[0].Sub(geom.Cell{X: Size / 2, Y: Size / 3})
	}
	var t *tile
	for i, c := range cells {
		if i%tilesPerPoll == 0 && o.ctx.Err() != nil {
			return o.ctx.Err()
		}
		at, x, y := o.locate(c)
		if t == nil || t.place != at {
			var err error
			t, err = o.engine.at(at)
			if err != nil {
				return err
			}
		}
		t.cores[o.engine.current][y] |= 1 << (kernel.Halo + x)
	}
	o.noteAllChanges()
	o.Flips = 0
	return nil
}

// LoadPattern starts again from a pattern, on its grid. All observers that are loaded
// this way have their tiles in the same places, so a [Mask] can compare them.
func (o *Observer) LoadPattern(p pattern.Pattern) error {
	o.reset()
	o.engine.grid = newGrid(p.Rule())
	err := o.load(p)
	o.Generation, o.Flips = 0, 0
	return err
}

// load puts the cells of p into an empty observer, as if they were all just born.
func (o *Observer) load(p pattern.Pattern) error {
	if err := o.beginGeneration(); err != nil {
		return err
	}
	if err := o.engine.loadLeaves(o.ctx, p, 0); err != nil {
		return err
	}
	o.noteAllChanges()
	return nil
}

// Advance makes so many generations.
func (o *Observer) Advance(generations int64) error {
	for range generations {
		if err := o.Step(); err != nil {
			return err
		}
	}
	return nil
}

// Step makes one generation.
func (o *Observer) Step() error {
	if err := o.beginGeneration(); err != nil {
		return err
	}
	e := o.engine
	o.Work += int64(len(e.visits)) + 1
	for _, t := range e.visits {
		if e.stepOne(e.workers[0], t, e.current^1, 1) != 0 {
			o.noteChange(t)
		}
	}
	return nil
}

// beginGeneration lists the tiles to visit and swaps the cores. The caller then
// fills in the current cores, while the others hold the generation before.
func (o *Observer) beginGeneration() error {
	if err := o.ctx.Err(); err != nil {
		return err
	}
	if err := o.reserveEnvelope(); err != nil {
		return err
	}
	if err := o.engine.prepare(1, 0); err != nil {
		return err
	}
	o.engine.current ^= 1
	o.changed = o.changed[:0]
	o.Generation++
	return nil
}

func (o *Observer) noteAllChanges() {
	for t := range o.engine.all {
		if t.cores[0] != t.cores[1] {
			o.noteChange(t)
		}
	}
}

// noteChange counts the births and deaths in a tile that has changed. It wakes
// only the tiles that touch a changed cell, since in one generation a change
// spreads by one cell, not by a whole halo.
func (o *Observer) noteChange(t *tile) {
	before, now := &t.cores[o.engine.current^1], &t.cores[o.engine.current]
	var columns uint64
	var flips, births int
	for y, row := range now {
		change := row ^ before[y]
		columns |= change
		flips += bits.OnesCount64(change)
		births += bits.OnesCount64(change & row)
	}
	o.Flips += int64(flips)
	o.Population += int64(2*births - flips)
	o.changed = append(o.changed, t)
	if o.envelope != nil {
		o.envelope.add(t.place, now)
	}
	top, bottom := before[0]^now[0], before[Size-1]^now[Size-1]
	o.engine.wakeAround(t, touching(top)|touching(columns)<<3|touching(bottom)<<6)
}

// touching returns which of three tiles side by side hold or border the given
// columns of the middle one, as the first three bits of a set of neighbors.
func touching(columns uint64) kernel.Neighbors {
	if columns == 0 {
		return 0
	}
	west, east := columns>>kernel.Halo&1, columns>>(kernel.Halo+Size-1)&1
	return kernel.Neighbors(west | 1<<1 | east<<2)
}

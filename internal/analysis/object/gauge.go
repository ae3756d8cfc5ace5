package object

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// MaxStride is the most generations in one [Recorder.Round].
	MaxStride = kernel.Halo
	// tilesPerThread is the least work that is worth a goroutine.
	tilesPerThread = 1 << 10
)

// Recorder measures every generation of a field, but makes several at each visit
// to a tile. A large field is far from the cache, so the visits are what costs.
// The field must not be stepped in any other way.
type Recorder struct {
	*Observer
	// Box holds the generations before the current one.
	Box geom.Box

	steppers []*kernel.Stepper // one for each thread
	// reaches has, for each due tile, those whose windows its last generation changed.
	reaches []kernel.Neighbors
}

// reading is what some tiles do in the generations of a leap.
type reading struct {
	flips, births [MaxStride]int64
	box           geom.Box
}

// NewRecorder starts from a pattern, which must have a cell.
func (an *Analyzer) NewRecorder(p pattern.Pattern, threads int) (*Recorder, error) {
	g := &Recorder{Observer: an.NewObserver()}
	if err := g.LoadPattern(p); err != nil {
		return nil, err
	}
	for range threads {
		g.steppers = append(g.steppers, an.stepper.Clone())
	}
	for _, t := range g.changed {
		g.wakeAround(t, kernel.Reach(t.cells()))
	}
	first := g.first()
	g.Box = g.Extend(geom.Box{Min: first, Max: first})
	return g, nil
}

// Round makes from 1 to [MaxStride] generations, and returns their populations. It
// ends early at a population that is one of the stops.
func (g *Recorder) Round(generations int, stops ...int64) ([]int64, error) {
	if err := g.check(); err != nil {
		return nil, err
	}
	r, populations := g.read(generations), make([]int64, generations)
	population, flips := g.Population, g.Flips
	for i := range populations {
		population, flips = population+2*r.births[i]-r.flips[i], flips+r.flips[i]
		if populations[i] = population; i+1 < generations && slices.Contains(stops, population) {
			return g.Round(i + 1)
		}
	}
	g.Population, g.Flips, g.Box = population, flips, r.box
	g.Work += int64(generations * (len(g.due) + 1))

	g.stepping, g.due = g.due, g.stepping[:0]
	g.round++
	for i, t := range g.stepping {
		t.now ^= 1
		g.wakeAround(t, g.reaches[i])
	}
	if g.Generation += int64(generations); g.Generation%tidyEvery < int64(generations) {
		g.tidy()
	}
	return populations, g.analyzer.ctx.Err()
}

func (g *Recorder) wakeAround(t *tile, neighbors kernel.Neighbors) {
	for ; neighbors != 0; neighbors &= neighbors - 1 {
		i := bits.TrailingZeros32(uint32(neighbors))
		if t.around[i] == nil {
			g.tileAt(neighborAt(t.at, i))
		}
		g.wake(t.around[i])
	}
}

// read makes the next core of each due tile, and leaves the field as it was.
func (g *Recorder) read(generations int) reading {
	g.reaches = slices.Grow(g.reaches[:0], len(g.due))[:len(g.due)]
	parts := make([]reading, min(len(g.steppers), len(g.due)/tilesPerThread+1))
	readPart := func(part int) {
		r := reading{box: g.Box}
		for i := len(g.due) * part / len(parts); i < len(g.due)*(part+1)/len(parts); i++ {
			g.reaches[i] = g.readTile(&r, g.steppers[part], g.due[i], generations)
		}
		parts[part] = r
	}
	var others sync.WaitGroup
	for part := 1; part < len(parts); part++ {
		others.Go(func() { readPart(part) })
	}
	readPart(0)
	others.Wait()
	sum := parts[0]
	for _, r := range parts[1:] {
		sum.box = sum.box.Union(r.box)
		for i := range generations {
			sum.flips[i] += r.flips[i]
			sum.births[i] += r.births[i]
		}
	}
	return sum
}

func (g *Recorder) readTile(r *reading, stepper *kernel.Stepper, t *tile, generations int) kernel.Neighbors {
	var around [9]*kernel.Core
	for i, neighbor := range &t.around {
		around[i] = neighbor.cells()
	}
	window, core := kernel.Gather(&around), t.next()
	*core = *t.cells()
	rows, inside := (*kernel.Core)(window[kernel.Halo:]), g.covers(r.box, t)
	var changes kernel.Core
	for i := range generations {
		if !inside {
			r.box = g.extendBy(r.box, t, core)
		}
		stepper.Window(&window, 1)
		flips, births := takeRows(core, &changes, rows)
		r.flips[i] += int64(flips)
		r.births[i] += int64(births)
	}
	return kernel.Reach(&changes)
}

// takeRows sets a core to its part of a window's rows, and gives the cells that this changes.
func takeRows(core, changes, rows *kernel.Core) (flips, births int) {
	for y := range core {
		row := rows[y] & kernel.CoreMask
		change := row ^ core[y]
		core[y], changes[y] = row, change
		flips += bits.OnesCount64(change)
		births += bits.OnesCount64(change & row)
	}
	return flips, births
}

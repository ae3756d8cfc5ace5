package tile

import (
	"math/bits"
	"slices"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
)

// Recorder measures every generation of an [Observer], but makes up to
// [MaxStride] of them at each visit to a tile, on several threads. A large
// pattern does not fit in the cache, so fetching the tiles is most of its cost.
// The cells can be read only between rounds, and must not be stepped in any other way.
type Recorder struct {
	*Observer
	// Box holds all the generations before the current one, and at least the first.
	Box geom.Box

	generations int        // of the round under way
	perThread   []measures // of the round under way
}

// measures is what some tiles do in each generation of a round.
type measures struct {
	flips, births [MaxStride]int64
	box           geom.Box
}

// NewRecorder takes over an observer that has just been loaded with at least one cell.
func NewRecorder(o *Observer, threads int) *Recorder {
	r := &Recorder{Observer: o, Box: o.Extend(o.firstCell().Box())}
	o.changed = nil // rounds do not keep this list
	o.engine.threads = threads
	o.engine.visit = r.visit
	return r
}

// Round makes from 1 to [MaxStride] generations, and returns their populations.
// It ends early at a population that is one of the stops.
func (r *Recorder) Round(generations int, stops ...int64) ([]int64, error) {
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	// Visits wake tiles for a full stride, whatever the length of this round.
	if err := r.engine.prepare(MaxStride, 0); err != nil {
		return nil, err
	}
	m := r.measure(generations)
	populations := make([]int64, 0, generations)
	for i := range generations {
		r.Population += 2*m.births[i] - m.flips[i]
		r.Flips += m.flips[i]
		populations = append(populations, r.Population)
		if slices.Contains(stops, r.Population) {
			break
		}
	}
	made := len(populations)
	if made < generations {
		// The tiles have gone past the stop, so the round is made again, shorter.
		r.engine.undoRound()
		m = r.measure(made)
	}
	r.Box = m.box
	r.Generation += int64(made)
	r.Work += int64(made * (len(r.engine.visits) + 1))
	return populations, nil
}

// measure makes the prepared round, and adds up what the threads have measured.
func (r *Recorder) measure(generations int) measures {
	r.generations = generations
	r.perThread = r.perThread[:0]
	for range r.engine.usefulThreads() {
		r.perThread = append(r.perThread, measures{box: r.Box})
	}
	// Counting the cells makes a generation at least twice the work of a plain one.
	r.engine.round(2 * int64(generations))
	r.engine.stopPool()

	sum := r.perThread[0]
	for _, m := range r.perThread[1:] {
		sum.box = sum.box.Union(m.box)
		for i := range generations {
			sum.flips[i] += m.flips[i]
			sum.births[i] += m.births[i]
		}
	}
	return sum
}

// visit takes the place of the engine's own visit.
func (r *Recorder) visit(thread int, tiles []*tile) {
	w := r.engine.workers[thread]
	m := r.perThread[thread] // a copy, so that threads do not write to one cache line
	for _, t := range tiles {
		w.wakeAround(t, r.measureTile(&m, w, t))
	}
	r.perThread[thread] = m
}

// measureTile steps a tile's window one generation at a time, and returns the tiles to wake.
func (r *Recorder) measureTile(m *measures, w *worker, t *tile) kernel.Neighbors {
	current := r.engine.current
	window := &r.engine.windowsOf(w).planes[0]
	var edge *edge
	if t.onEdge() {
		edge = r.engine.edges.of(t)
		*window = kernel.Window{}
		r.engine.gather(window, t, 0, current)
	} else {
		var around [9]*kernel.Core
		t.coresAround(&around, current)
		*window = kernel.Gather(&around)
	}
	rows := (*kernel.Core)(window[kernel.Halo:])
	var edgeRows kernel.Core

	next := square{r.corner(t.place), t.core(current ^ 1)}
	*next.cells = t.cores[current]
	inside := next.inside(m.box)
	var changes kernel.Core
	for i := range r.generations {
		if !inside {
			m.box = next.extend(m.box)
		}
		if edge != nil {
			edge.advance(w.stepper, &w.windows, false, 1)
			edge.extract(&edgeRows, window)
			rows = &edgeRows
		} else {
			w.stepper.Window(window, 1)
		}
		flips, births := takeRows(next.cells, &changes, rows)
		m.flips[i] += int64(flips)
		m.births[i] += int64(births)
	}
	// A window in which the last generation changed nothing will stay as it is.
	// But a tile may sleep only once both its cores are equal.
	neighbors := kernel.Reach(&changes)
	if neighbors == 0 && t.cores[0] != t.cores[1] {
		return 1 << kernel.Self
	}
	return neighbors
}

// takeRows sets core to its part of a window's rows, and changes to the cells that this alters.
func takeRows(core, changes, rows *kernel.Core) (flips, births int) {
	for y := range core {
		row := rows[y] & kernel.CoreMask
		change := row ^ core[y]
		core[y] = row
		changes[y] = change
		flips += bits.OnesCount64(change)
		births += bits.OnesCount64(change & row)
	}
	return flips, births
}

package hashlife

import (
	"slices"
	"sync/atomic"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/engine/pool"
	"github.com/boundless-life/life/internal/pattern"
)

// widestBatch is the most nodes in a batch. That is enough cache misses to overlap,
// while the scratch arrays that one pass uses still fit in the L1 cache.
const widestBatch = 128

// worker is one thread's part of a jump.
type worker struct {
	_                pool.Padding
	e                *Engine
	stepper          *kernel.Stepper
	frames           []frame // by level
	_                pool.Padding
	branches, leaves recordRange
	computed         int  // the nodes that it has computed in this jump
	lastChecked      int  // computed, when it last considered starting the helpers
	batches          int  // the batches since then
	advanced         bool // it has finished a node since the last collection
	idle             bool
	nextPoll         int // the value of computed at which to call poll
	emptyHash        uint64

	// This scratch space is never in use across a recursive call, so all levels share it.
	keys   [9 * widestBatch]quad
	joined [9 * widestBatch]id
	passes
	cells   [widestBatch]leaf
	layers  *layerScratch   // nil in plain HashLife
	windows []kernel.Window // one for each plane; nil in a plain rule
}

func (e *Engine) newWorker(stepper *kernel.Stepper) *worker {
	w := &worker{e: e, stepper: stepper, emptyHash: pattern.HashLeaf(new(leaf))}
	if e.layered {
		w.layers = new(layerScratch)
	}
	if !e.rule.Plain() {
		w.windows = make([]kernel.Window, e.rule.Planes())
	}
	return w
}

// frame is what a worker is doing at one level.
type frame struct {
	offer pool.Span // the pieces of claims that no thread has begun
	piece int       // their size
	// weight is a moving average of how many nodes, of all levels, were computed for each one of this level.
	weight float32
	// claims are the nodes of this level that the worker has claimed. It or a helper computes them.
	claims []id
	taken  int // how many of the claims had been begun before batch
	// missing is the positions, among the nodes given to resolve, of those that had no result.
	missing []uint32
	// batch is the nodes that it is computing: its own claims, or another's.
	batch []id
	// parts has nine squares for each node of the batch, and then four for each.
	// results has the results of the parts.
	parts, results []id
}

// fitFrames narrows the batches if the root is thousands of levels tall, where
// a full frame for each level and thread would outgrow the cap.
func (e *Engine) fitFrames() {
	// A node takes so many ids in batch, parts and results, and in claims and missing a level down.
	const nodeBytes = 4 * (1 + 13 + 9 + 9 + 9)
	room := budget.Frames.Of(e.memory) / int64(e.top) / int64(e.maxWorkers())
	for e.widest > 1 && int64(e.widest)*nodeBytes > room {
		e.widest /= 2
		e.width = min(e.width, e.widest)
		for _, w := range e.workers {
			w.frames = nil
		}
	}
}

// tag returns the tag that a result of the level must have for this jump to use it.
// All results of a jump start from generations of one parity: either they all make an even
// number of generations, or they all make the jump's only one.
func (e *Engine) tag(level int) uint32 { return uint32(2*(1+min(e.step, level-2)) + b2i(e.odd)) }

// kernelGenerations returns the generations that a result of the kernel's level makes in this jump.
func (e *Engine) kernelGenerations() int { return 1 << min(e.step, kernelLevel-2) }

// resolve sets results to those of the nodes, computing the ones that are not
// stored. It returns false if the jump is stopped.
func (w *worker) resolve(level int, nodes, results []id) bool {
	e := w.e
	f := &w.frames[level]
	tag := e.tag(level)
	f.missing = slices.Grow(f.missing[:0], len(nodes))[:len(nodes)]
	missing := f.missing[:lookUpResults(e.branches.chunks, nodes, results[:len(nodes)], tag, f.missing)]
	if len(missing) == 0 {
		return true
	}
	for _, i := range missing {
		result := &e.branch(nodes[i]).result
		if old := atomic.LoadUint64(result); old != claimed && uint32(old) != tag && e.swap(result, old, claimed) {
			f.claims = append(f.claims, nodes[i])
		}
	}
	if !w.computeClaims(level) {
		return false
	}
	for _, i := range missing {
		result := atomic.LoadUint64(&e.branch(nodes[i]).result)
		if result == claimed {
			result = w.await(level, nodes[i])
			if result == claimed {
				return false
			}
		}
		results[i] = id(result >> 32)
	}
	f.claims = f.claims[:0]
	return true
}

// compute stores the results of a batch of claimed nodes. It returns false if the jump is stopped.
func (w *worker) compute(level int, batch []id) bool {
	e := w.e
	f := &w.frames[level]
	before := w.computed
	w.batches++
	w.count(len(batch))
	f.batch = w.slideAll(level, append(f.batch[:0], batch...))
	n := len(f.batch)
	results := w.joined[:n]
	switch {
	case n == 0: // all have slid
	case level == kernelLevel && e.layered:
		w.advancePairs(f.batch, e.kernelGenerations(), results)
	case level == kernelLevel:
		for i, node := range f.batch {
			w.keys[i] = e.branch(node).children
		}
		w.advanceLeaves(w.keys[:n], e.kernelGenerations(), results)
	default:
		quarters := w.quarters(level)
		if quarters == nil {
			return false
		}
		for i := range n {
			w.keys[i] = quad(quarters[4*i:])
		}
		w.byLayer(results, w.joinAll)
	}
	if !e.running() {
		return false
	}
	for i, node := range f.batch {
		e.set(&e.branch(node).result, uint64(results[i])<<32|uint64(e.tag(level)))
	}
	f.weight += (float32(w.computed-before)/float32(len(batch)) - f.weight) / 4
	f.batch, f.parts = f.batch[:0], f.parts[:0]
	w.advanced = true
	return true
}

// quarters returns the four children of the result of each node in the batch,
// or nil if the jump is stopped.
func (w *worker) quarters(level int) []id {
	e := w.e
	f := &w.frames[level]
	n := len(f.batch)
	parts := slices.Grow(f.parts, 13*n)[:13*n]
	f.results = slices.Grow(f.results[:0], 9*n)[:9*n]

	w.splitLayers(f.batch, parts[:9*n])
	if !e.running() {
		return nil
	}
	f.parts = parts[:9*n]
	if !w.resolve(level-1, f.parts, f.results) {
		return nil
	}

	keys, quarters := w.keys[:4*n], f.results[:4*n]
	for i := range n {
		o, k := (*[9]id)(f.results[9*i:]), (*[4]quad)(keys[4*i:])
		k[0].set(o[0], o[1], o[3], o[4])
		k[1].set(o[1], o[2], o[4], o[5])
		k[2].set(o[3], o[4], o[6], o[7])
		k[3].set(o[4], o[5], o[7], o[8])
	}
	if e.step < level-2 { // the nine results have already made all the generations
		w.byLayer(quarters, func(fours []quad, centers []id) { w.centers(level-2, fours, centers) })
		return quarters
	}
	w.byLayer(parts[9*n:], w.joinAll)
	if !e.running() {
		return nil
	}
	f.parts = parts
	if !w.resolve(level-1, parts[9*n:], quarters) {
		return nil
	}
	return quarters
}

func (q *quad) set(nw, ne, sw, se id) { q[0], q[1], q[2], q[3] = nw, ne, sw, se }

// split finds the nine overlapping squares of each node, in reading order.
func (w *worker) split(batch, nine []id) {
	keys, joined := w.keys[:5*len(batch)], w.joined[:5*len(batch)]
	splitKeys(&w.passes, w.e.branches.chunks, batch, nine[:9*len(batch)], keys)
	w.joinAll(keys, joined)
	for i := range batch {
		j, out := (*[5]id)(joined[5*i:]), (*[9]id)(nine[9*i:])
		out[1], out[3], out[4], out[5], out[7] = j[0], j[1], j[2], j[3], j[4]
	}
}

// centers finds the square in the middle of each four nodes of a level.
func (w *worker) centers(level int, fours []quad, centers []id) {
	if level == leafLevel {
		for i := 0; i < len(fours); i += widestBatch {
			end := min(i+widestBatch, len(fours))
			w.advanceLeaves(fours[i:end], 0, centers[i:end])
		}
		return
	}
	for i := range fours {
		for q, node := range &fours[i] {
			fours[i][q] = w.e.branch(node).children[3-q]
		}
	}
	w.joinAll(fours, centers)
}

// advanceLeaves finds the middle of each four leaves, some generations later.
func (w *worker) advanceLeaves(fours []quad, generations int, middles []id) {
	e := w.e
	if w.windows != nil {
		w.advanceStacks(fours, generations, middles)
		return
	}
	w.stepper.Leaves(w.cells[:len(fours)], generations, func(i int) (nw, ne, sw, se *leaf) {
		if i+1 < len(fours) { // the next four leaves arrive while the kernel runs
			w.prefetchLeaves(fours[i+1][:])
		}
		q := &fours[i]
		return e.leaf(q[0]), e.leaf(q[1]), e.leaf(q[2]), e.leaf(q[3])
	})
	w.internAll(w.cells[:len(fours)], middles)
}

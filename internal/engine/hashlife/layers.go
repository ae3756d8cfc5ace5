package hashlife

import (
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/engine/offheap"
)

// StreamLife, after Adam Goucher, is HashLife for patterns in which long streams of
// spaceships pass each other in opposite directions. A square that holds parts of two
// such streams is new at every offset between them, so HashLife's work grows as the
// product of their lengths. StreamLife keeps the streams in two layers:
//
//	forward  the ships that were last seen moving north-west, north, north-east or east
//	rest     all other cells
//
// A square with cells in the forward layer is a pair: a record among the branches
// that names one ordinary node for each layer, and whose cells are their union. Any
// other square is an ordinary node. A pair is found, claimed, given a result and
// collected as a branch is, and the recursion in step.go does not tell them apart.
// Only its smallest steps differ:
//
//   - Splitting and joining are done to each layer (this file).
//   - The kernel steps the union of the layers, and divides its result anew (ships.go).
//   - A large square whose layers only slide past each other is not stepped at all.
//     Its result is cut out of the layers themselves (slide.go).
//
// The first two hold for any division of the cells, so a ship in the wrong layer costs
// only time. The third is proved in slide.go. None of them depends on the rule.
//
// Each jump ends by making the union of the root's layers, so that copying, counting
// and editing the cells see only ordinary nodes.

// pairMark fills the last two children of a pair. It would be the id of the empty
// leaf, were that not 0, so no branch has it, and a collection leaves it as it is.
const pairMark = leafBit

// layers is the two ordinary nodes that a square consists of.
type layers struct{ rest, forward id }

func (s *store) layersOf(n id) layers {
	if n&leafBit == 0 {
		if c := &s.branch(n).children; c[3] == pairMark {
			return layers{c[0], c[1]}
		}
	}
	return layers{n, 0}
}

// pairOf returns the square with the given layers.
func (w *worker) pairOf(l layers) id {
	if l.forward == 0 {
		return l.rest
	}
	return w.join(&quad{l.rest, l.forward, pairMark, pairMark})
}

// widestLayered is the most squares in a batch of StreamLife. Both layers of a batch
// are looked up together, so that their cache misses overlap, and must fit in the scratch space.
const widestLayered = widestBatch / 2

// layerScratch is a worker's scratch space for the layers of a batch. Its nodes are
// the rest of every square, and then the forward layers of the squares that have one.
type layerScratch struct {
	followed followed
	unions   [4]leaf
	inputs   [2 * widestLayered]id
	outputs  [2 * 9 * widestLayered]id
	owners   [4 * widestLayered]int // for each forward layer, the place of its square in the batch
	places   [9 * widestLayered]int // for each pair that is looked up, its place among the outputs
}

// pairOutputs sets squares from the layers in the scratch's outputs. Each square of
// the batch has given a group of outputs, and so has each of so many forward layers.
func (w *worker) pairOutputs(squares []id, group, forwardLayers int) {
	s := w.layers
	forward := s.outputs[copy(squares, s.outputs[:]):]
	n := 0
	for i, owner := range s.owners[:forwardLayers] {
		for j, layer := range forward[i*group:][:group] {
			s.places[n] = owner*group + j
			w.keys[n].set(squares[s.places[n]], layer, pairMark, pairMark)
			n += b2i(layer != 0)
		}
	}
	if n == 0 {
		return
	}
	w.joinAll(w.keys[:n], s.outputs[:n])
	for i, place := range s.places[:n] {
		squares[place] = s.outputs[i]
	}
}

// splitLayers is split for squares that may be pairs.
func (w *worker) splitLayers(batch, nine []id) {
	s := w.layers
	if s == nil {
		w.split(batch, nine)
		return
	}
	n := len(batch)
	for i, square := range batch {
		l := w.e.layersOf(square)
		s.inputs[i], s.inputs[n] = l.rest, l.forward
		s.owners[n-len(batch)] = i
		n += b2i(l.forward != 0)
	}
	w.split(s.inputs[:n], s.outputs[:9*n])
	w.pairOutputs(nine, 9, n-len(batch))
}

// byLayer applies combine, which makes one node of each four, to squares that may
// be pairs. The fours are the first so many of the worker's keys.
func (w *worker) byLayer(squares []id, combine func(fours []quad, nodes []id)) {
	s := w.layers
	if s == nil {
		combine(w.keys[:len(squares)], squares)
		return
	}
	w.prefetchBranches(w.keys[:len(squares)])
	n := len(squares)
	for i := range squares {
		rest, forward := &w.keys[i], &w.keys[n]
		var live id
		for q, square := range rest {
			l := w.e.layersOf(square)
			rest[q], forward[q] = l.rest, l.forward
			live |= l.forward
		}
		s.owners[n-len(squares)] = i
		n += b2i(live != 0)
	}
	combine(w.keys[:n], s.outputs[:n])
	w.pairOutputs(squares, 1, n-len(squares))
}

func (w *worker) prefetchBranches(fours []quad) {
	n := 0
	for i := range fours {
		for _, square := range &fours[i] {
			if square&leafBit == 0 {
				w.addresses[n] = offheap.AddressOf(w.e.branch(square))
				n++
			}
		}
	}
	offheap.PrefetchAll(w.addresses[:n], 1)
}

// advancePairs sets the results of squares of the kernel's level that may be pairs.
func (w *worker) advancePairs(batch []id, generations int, results []id) {
	e, s := w.e, w.layers
	rest, forward := w.keys[:len(batch)], w.keys[len(batch):]
	for i, square := range batch {
		l := e.layersOf(square)
		rest[i], forward[i] = e.branch(l.rest).children, e.branch(l.forward).children
	}
	n := len(batch)
	for f, first := &s.followed, 0; first < len(batch); first += len(f.before) {
		size := min(len(f.before), len(batch)-first)
		for j := range size {
			if first+j+1 < len(batch) {
				w.prefetchLeaves(rest[first+j+1][:])
			}
			w.fillWindow(&f.before[j], &rest[first+j], &forward[first+j])
		}
		last := f.advance(w.stepper, size, generations)
		for j := range last {
			s.owners[n-len(batch)] = first + j
			n += b2i(divideLeaf(&f.before[j], &f.after[j], &last[j], &w.cells[first+j], &w.cells[n]))
		}
	}
	w.internAll(w.cells[:n], s.outputs[:n])
	w.pairOutputs(results, 1, n-len(batch))
}

// fillWindow sets a window to the union of two squares, each given as four leaves. It is for StreamLife alone.
func (w *worker) fillWindow(window *kernel.Window, a, b *quad) {
	var four [4]*leaf
	for q := range four {
		if a[q] == 0 || b[q] == 0 {
			four[q] = w.e.leaf(a[q] | b[q])
			continue
		}
		four[q] = &w.layers.unions[q]
		*four[q] = w.e.unionOfLeaves(a[q], b[q])
	}
	w.stepper.Join(window, four[0], four[1], four[2], four[3])
}

func (s *store) unionOfLeaves(a, b id) leaf {
	cells := *s.leaf(a)
	for y, row := range s.leaf(b) {
		cells[y] |= row
	}
	return cells
}

// union returns the ordinary node with the cells of both layers, unless the jump is
// stopped. It remembers the unions of branches in known.
func (w *worker) union(l layers, known map[layers]id) id {
	e := w.e
	if l.rest == 0 || l.forward == 0 {
		return l.rest | l.forward
	}
	if !e.running() {
		return 0
	}
	if l.rest&leafBit != 0 {
		cells := e.unionOfLeaves(l.rest, l.forward)
		return w.intern(&cells)
	}
	n, ok := known[l]
	if !ok {
		w.count(1)
		var children quad
		for q := range children {
			children[q] = w.union(layers{e.branch(l.rest).children[q], e.branch(l.forward).children[q]}, known)
		}
		n = w.join(&children)
		known[l] = n
	}
	return n
}

package hashlife

import "github.com/boundless-life/life/internal/engine/offheap"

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
	return w.join(quad{l.rest, l.forward, pairMark, pairMark})
}

// layerScratch is a worker's scratch space for the forward layer of a batch. Most
// squares have none, so it lists only those that have.
type layerScratch struct {
	places  [4 * widestBatch]int // of those squares in the batch
	keys    [9 * widestBatch]quad
	forward [9 * widestBatch]id
	rest    [widestBatch]id
	nodes   [widestBatch]id
	paired  [9 * widestBatch]uint16 // the squares that pairAll looks up
	pairs   [9 * widestBatch]id
	leaves  [widestBatch]leaf
}

// pairAll adds a forward layer to some of the squares. Each of places stands for a
// group of so many squares, and forward has the layers of those groups, in order.
func (w *worker) pairAll(squares []id, places []int, group int, forward []id) {
	s := w.layers
	n := 0
	for i, place := range places {
		for j, layer := range forward[i*group:][:group] {
			at := place*group + j
			s.keys[n].set(squares[at], layer, pairMark, pairMark)
			s.paired[n] = uint16(at)
			n += b2i(layer != 0)
		}
	}
	w.joinAll(s.keys[:n], s.pairs[:n])
	for i, at := range s.paired[:n] {
		squares[at] = s.pairs[i]
	}
}

// splitLayers is split for squares that may be pairs.
func (w *worker) splitLayers(batch, nine []id) {
	s := w.layers
	if s == nil {
		w.split(batch, nine)
		return
	}
	n := 0
	for i, square := range batch {
		l := w.e.layersOf(square)
		s.rest[i], s.nodes[n], s.places[n] = l.rest, l.forward, i
		n += b2i(l.forward != 0)
	}
	w.split(s.rest[:len(batch)], nine)
	if n > 0 {
		w.split(s.nodes[:n], s.forward[:9*n])
		w.pairAll(nine, s.places[:n], 9, s.forward[:])
	}
}

// byLayer applies combine, which makes one node of each four, to squares that may be pairs. It overwrites fours.
func (w *worker) byLayer(fours []quad, squares []id, combine func(fours []quad, nodes []id)) {
	s := w.layers
	if s == nil {
		combine(fours, squares)
		return
	}
	w.prefetchBranches(fours)
	n := 0
	for i := range fours {
		var any id
		for q, square := range &fours[i] {
			l := w.e.layersOf(square)
			fours[i][q], s.keys[n][q] = l.rest, l.forward
			any |= l.forward
		}
		s.places[n] = i
		n += b2i(any != 0)
	}
	combine(fours, squares)
	if n > 0 {
		combine(s.keys[:n], s.forward[:n])
		w.pairAll(squares, s.places[:n], 1, s.forward[:])
	}
}

func (w *worker) prefetchBranches(fours []quad) {
	n := 0
	for i := range fours[:min(len(fours), len(w.addresses)/4)] {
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
	for i, square := range batch {
		l := e.layersOf(square)
		w.keys[i], s.keys[i] = e.branch(l.rest).children, e.branch(l.forward).children
	}
	n := 0
	for i := range batch {
		if i+1 < len(batch) {
			w.prefetchLeaves(w.keys[i+1][:])
		}
		var four [4]*leaf
		var unions [4]leaf
		for q := range four {
			four[q] = e.unionOfLeaves(&unions[q], w.keys[i][q], s.keys[i][q])
		}
		s.places[n] = i
		n += b2i(advanceAndDivide(w.stepper, &four, generations, &w.cells[i], &s.leaves[n]))
	}
	w.internAll(w.cells[:len(batch)], results)
	if n > 0 {
		w.internAll(s.leaves[:n], s.forward[:n])
		w.pairAll(results, s.places[:n], 1, s.forward[:])
	}
}

// unionOfLeaves returns the cells of two leaves. It uses room only if neither is empty.
func (s *store) unionOfLeaves(room *leaf, a, b id) *leaf {
	if a == 0 || b == 0 {
		return s.leaf(a | b)
	}
	first, second := s.leaf(a), s.leaf(b)
	for y := range room {
		room[y] = first[y] | second[y]
	}
	return room
}

// union returns the ordinary node with the cells of both layers, unless the jump is
// stopped. It remembers the unions of branches in known.
func (w *worker) union(l layers, known map[layers]id) id {
	e := w.e
	if l.rest == 0 || l.forward == 0 || !e.running() {
		return l.rest | l.forward
	}
	if l.rest&leafBit != 0 {
		return w.intern(e.unionOfLeaves(&w.cells[0], l.rest, l.forward))
	}
	n, ok := known[l]
	if !ok {
		w.count(1)
		var children quad
		for q := range children {
			children[q] = w.union(layers{e.branch(l.rest).children[q], e.branch(l.forward).children[q]}, known)
		}
		n = w.join(children)
		known[l] = n
	}
	return n
}

package hashlife

import (
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// In a rule with more than two states, a square of the leaves' level has a leaf for
// each plane. If only its live plane has cells, the square is just that leaf. Otherwise
// it is a stack: a record among the branches whose children are
//
//	stackMark, the leaf of the first plane, that of the second, the square of the planes that remain
//
// Stacks are found and collected as branches are, and equal planes share a leaf. The
// recursion never looks inside a square of that level, so it does not tell stacks from leaves.

// stackMark is no node's id, for the same reason as [pairMark].
const stackMark = leafBit

// planes is a node for each plane of one square.
type planes [rule.MaxPlanes]id

func (s *store) isStack(n id) bool { return n&leafBit == 0 && s.branch(n).children[0] == stackMark }

// planesOf returns the leaves of a square of the leaves' level.
func (s *store) planesOf(n id) (leaves planes) {
	i := 0
	for ; s.isStack(n); i += 2 {
		c := &s.branch(n).children
		leaves[i], leaves[i+1], n = c[1], c[2], c[3]
	}
	leaves[i] = n
	return leaves
}

// stackOf undoes [store.planesOf].
func (w *worker) stackOf(leaves *planes) id {
	n := leaves[len(leaves)-1]
	for i := len(leaves) - 3; i >= 0; i -= 2 {
		if leaves[i+1]|n == 0 {
			n = leaves[i]
		} else {
			n = w.join(&quad{stackMark, leaves[i], leaves[i+1], n})
		}
	}
	return n
}

// advanceStacks is [worker.advanceLeaves] for a rule that is not plain.
func (w *worker) advanceStacks(fours []quad, generations int, middles []id) {
	count := w.e.rule.Planes()
	for len(fours) > 0 {
		n := min(len(fours), len(w.cells)/count)
		for i := range n {
			w.advancePlanes(&fours[i], generations, w.cells[i*count:][:count])
		}
		var interned [len(w.cells)]id
		w.internAll(w.cells[:n*count], interned[:n*count])
		for i := range n {
			var leaves planes
			copy(leaves[:count], interned[i*count:])
			middles[i] = w.stackOf(&leaves)
		}
		fours, middles = fours[n:], middles[n:]
	}
}

// advancePlanes sets each plane of the middle of four squares, some generations later.
func (w *worker) advancePlanes(four *quad, generations int, middle []leaf) {
	e, windows := w.e, w.windows[:len(middle)]
	nw, ne, sw, se := e.planesOf(four[0]), e.planesOf(four[1]), e.planesOf(four[2]), e.planesOf(four[3])
	for i := range windows {
		w.stepper.Join(&windows[i], e.leaf(nw[i]), e.leaf(ne[i]), e.leaf(sw[i]), e.leaf(se[i]))
	}
	w.stepper.StepPlanes(windows, e.odd, generations)
	const margin = (kernel.WindowSize - pattern.LeafSize) / 2
	for i := range middle {
		for y := range middle[i] {
			middle[i][y] = uint32(windows[i][y+margin] >> margin)
		}
	}
}

// stackTrees returns the node that has each of these trees as a plane. It remembers its answers in known.
func (l *loader) stackTrees(trees planes, level int, known map[planes]id) (node id, err error) {
	if trees == (planes{trees[0]}) {
		return trees[0], nil
	}
	if level == leafLevel {
		err = l.add(func() { node = l.stackOf(&trees) })
		return node, err
	}
	node, ok := known[trees]
	if ok {
		return node, nil
	}
	if len(known)%nodesPerPoll == 0 && l.ctx.Err() != nil {
		return 0, l.ctx.Err()
	}
	var children quad
	for q := range children {
		var quadrants planes
		for i, tree := range trees {
			quadrants[i] = l.e.branch(tree).children[q]
		}
		children[q], err = l.stackTrees(quadrants, level-1, known)
		if err != nil {
			return 0, err
		}
	}
	err = l.add(func() { node = l.join(&children) })
	known[trees] = node
	return node, err
}

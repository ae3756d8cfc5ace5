package hashlife

import (
	"context"
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// pathTo returns the path to the cell (x, y) from a root of the given level, and
// whether the cell is under such a root.
func (e *Engine) pathTo(x, y int64, level int) (path *pattern.Path, inside bool) {
	half := geom.Pow2(level - 1)
	path = new(pattern.Path)
	return path, path.Find(x, y, new(big.Int).Sub(e.x, half), new(big.Int).Sub(e.y, half), level)
}

// ReadBlock makes the engine a [pattern.BlockReader].
func (e *Engine) ReadBlock(x, y int64, rows []uint64) (width, height int) {
	return e.ReadPlane(0, x, y, rows)
}

// ReadPlane makes the engine a [pattern.PlaneReader].
func (e *Engine) ReadPlane(plane int, x, y int64, rows []uint64) (width, height int) {
	path, inside := e.pathTo(x, y, e.level)
	var n id
	if inside {
		n = e.root
	}
	for level := e.level; level > leafLevel; level-- {
		n = e.branch(n).children[path.Quadrant(level)]
	}
	return path.ReadLeaf(e.leaf(e.planesOf(n)[plane]), rows)
}

// Edit puts one cell in a state of the rule, by adding the nodes above it. All stored results
// stay valid. It reports false, and changes no cell, if the store has no room.
func (e *Engine) Edit(x, y int64, state int) bool {
	if e.restoreIndexes(context.Background()) != nil {
		return false
	}
	w := e.workers[0]
	e.stopped.Store(nil)
	root, level := e.root, e.level
	path, inside := e.pathTo(x, y, level)
	for !inside {
		root = w.surround(root)
		level++
		path, inside = e.pathTo(x, y, level)
	}
	root = w.withCell(root, level, path, e.rule.Bits(state))
	// StreamLife's next jump divides the cells into layers anew.
	return e.running() && e.adopt(context.Background(), generation{root, root, level, e.odd}) == nil
}

// withCell returns the node n with other bits for the cell at the end of the path.
func (w *worker) withCell(n id, level int, path *pattern.Path, stored uint) id {
	if level == leafLevel {
		leaves := w.e.planesOf(n)
		for i := range w.e.rule.Planes() {
			cells := *w.e.leaf(leaves[i])
			path.SetCell(&cells, stored>>i&1 != 0)
			leaves[i] = w.intern(&cells)
		}
		return w.stackOf(&leaves)
	}
	children := w.e.branch(n).children
	quadrant := path.Quadrant(level)
	children[quadrant] = w.withCell(children[quadrant], level-1, path, stored)
	return w.join(&children)
}

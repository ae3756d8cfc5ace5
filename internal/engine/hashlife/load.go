package hashlife

import (
	"context"
	"errors"
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// load makes p the root, which it centers on the tree of p's first plane that has cells.
func (e *Engine) load(ctx context.Context, p pattern.Pattern) error {
	root, x, y := p.Tree()
	for i := 1; root == nil && i < p.Planes(); i++ {
		root, x, y = p.Plane(i).Tree()
	}
	e.level = lowestRoot
	if root != nil && root.Level > lowestRoot {
		e.level = root.Level
	}
	half := geom.Pow2(e.level - 1)
	e.x, e.y = new(big.Int).Add(x, half), new(big.Int).Add(y, half)
	if p.Planes() > 1 {
		e.level = e.levelAround(p)
	}
	return e.loadRoot(ctx, p)
}

// Reload replaces the cells by those of p, which must have the engine's rule. The root keeps
// its center, so cells that are as they were make the same nodes, whose results are still
// stored. After an error the engine must be closed.
func (e *Engine) Reload(ctx context.Context, p pattern.Pattern) error {
	e.stopped.Store(nil)
	e.updateCap()
	e.copyCost = copyEstimate{}
	if err := e.restoreIndexes(ctx); err != nil {
		return err
	}
	e.level = e.levelAround(p)
	return e.loadRoot(ctx, p)
}

// levelAround returns a level at which the root, with its present center, holds all the planes of p.
func (e *Engine) levelAround(p pattern.Pattern) int {
	level := lowestRoot
	for i := range p.Planes() {
		if root, x, y := p.Plane(i).Tree(); root != nil {
			// Half of the root's side must span the distance to the tree and the side of that tree.
			distance := max(geom.Sub(x, e.x).BitLen(), geom.Sub(y, e.y).BitLen())
			level = max(level, max(distance, root.Level)+2)
		}
	}
	return level
}

// loadRoot makes p the root, at the engine's center and level.
func (e *Engine) loadRoot(ctx context.Context, p pattern.Pattern) (err error) {
	l := loader{e.workers[0], ctx, map[*pattern.Node]id{}}
	half := geom.Pow2(e.level - 1)
	var trees planes
	var square *pattern.Node
	for i := range p.Planes() {
		square = p.Plane(i).Square(geom.Sub(e.x, half), geom.Sub(e.y, half), e.level)
		trees[i], err = l.load(square)
		if err != nil {
			return err
		}
	}
	e.root, err = l.stackTrees(trees, e.level, map[planes]id{})
	e.divided = e.root
	e.odd = e.rule.Strobes() && p.Generation().Bit(0) == 1
	if err == nil && e.layered { // There is only one plane.
		return l.divideRoot(square)
	}
	return err
}

// loader adds the nodes of a pattern to the store.
type loader struct {
	*worker
	ctx  context.Context
	seen map[*pattern.Node]id
}

func (l *loader) load(n *pattern.Node) (node id, err error) {
	if n == nil {
		return 0, nil
	}
	if n.Leaf != nil { // the index finds a leaf as quickly as seen would
		err = l.add(func() { node = l.intern(n.Leaf) })
		return node, err
	}
	node, ok := l.seen[n]
	if ok {
		return node, nil
	}
	if len(l.seen)%nodesPerPoll == 0 && l.ctx.Err() != nil {
		return 0, l.ctx.Err()
	}
	var children quad
	for q, child := range n.Children {
		children[q], err = l.load(child)
		if err != nil {
			return 0, err
		}
	}
	err = l.add(func() { node = l.join(&children) })
	l.seen[n] = node
	return node, err
}

// add calls a function that adds nodes. If the store is full, it enlarges the index and calls the function again.
func (l *loader) add(addNodes func()) error {
	for {
		addNodes()
		if l.e.running() {
			return nil
		}
		cause := *l.e.stopped.Swap(nil)
		if !errors.Is(cause, errFull) {
			return cause
		}
		if !l.e.enlargeIndex() {
			return l.e.outOfMemory()
		}
		if err := l.e.restoreIndexes(l.ctx); err != nil {
			return err
		}
	}
}

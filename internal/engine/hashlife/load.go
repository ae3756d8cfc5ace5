package hashlife

import (
	"context"
	"errors"
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// load makes p the root.
func (e *Engine) load(ctx context.Context, p pattern.Pattern) error {
	root, x, y := p.Tree()
	e.level = lowestRoot
	if root != nil && root.Level > lowestRoot {
		e.level = root.Level
	}
	half := geom.Pow2(e.level - 1)
	e.x, e.y = new(big.Int).Add(x, half), new(big.Int).Add(y, half)
	l := loader{e.workers[0], ctx, map[*pattern.Node]id{}}
	root = p.Square(x, y, e.level)
	n, err := l.load(root)
	if err != nil {
		return err
	}
	e.root, e.divided = n, n
	if e.layered {
		return l.divideRoot(root)
	}
	return nil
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
	err = l.add(func() { node = l.join(children) })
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

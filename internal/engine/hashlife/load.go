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
	n, err := l.load(p.Square(x, y, e.level))
	if err != nil {
		return err
	}
	e.root, e.divided = n, n
	if e.layered {
		return l.divideRoot()
	}
	return nil
}

// loader adds the nodes of a pattern to the store.
type loader struct {
	*worker
	ctx  context.Context
	seen map[*pattern.Node]id
}

func (l *loader) load(n *pattern.Node) (id, error) {
	if n == nil {
		return 0, nil
	}
	if n.Leaf != nil { // the index finds a leaf as quickly as seen would
		return l.add(func() id { return l.intern(n.Leaf) })
	}
	node, ok := l.seen[n]
	if ok {
		return node, nil
	}
	if len(l.seen)%nodesPerPoll == 0 && l.ctx.Err() != nil {
		return 0, l.ctx.Err()
	}
	var children quad
	var err error
	for q, child := range n.Children {
		children[q], err = l.load(child)
		if err != nil {
			return 0, err
		}
	}
	node, err = l.add(func() id { return l.join(children) })
	l.seen[n] = node
	return node, err
}

// add calls find, enlarging the index for as long as that helps.
func (l *loader) add(find func() id) (id, error) {
	for {
		if node := find(); l.e.running() {
			return node, nil
		}
		cause := *l.e.stopped.Swap(nil)
		if !errors.Is(cause, errFull) {
			return 0, cause
		}
		if !l.e.enlargeIndex() {
			return 0, l.e.outOfMemory()
		}
		if err := l.e.restoreIndexes(l.ctx); err != nil {
			return 0, err
		}
	}
}

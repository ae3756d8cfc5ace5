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
	if e.level = lowestRoot; root != nil && root.Level > lowestRoot {
		e.level = root.Level
	}
	half := geom.Pow2(e.level - 1)
	e.x, e.y = new(big.Int).Add(x, half), new(big.Int).Add(y, half)
	l := loader{e.workers[0], ctx, map[*pattern.Node]id{}}
	n, err := l.load(p.Square(x, y, e.level))
	if err != nil {
		return err
	}
	e.root = n
	return nil
}

type loader struct {
	*worker
	ctx  context.Context
	seen map[*pattern.Node]id
}

func (l *loader) load(n *pattern.Node) (id, error) {
	if n == nil {
		return 0, nil
	}
	if n.Leaf != nil { // looking it up is as quick as remembering it
		return l.add(func() id { return l.findLeaf(n.Leaf, l.e.leaves.index.probe(pattern.HashLeaf(n.Leaf))) })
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
		if children[q], err = l.load(child); err != nil {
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
		if node := find(); node != 0 {
			return node, nil
		}
		if cause := *l.e.stopped.Swap(nil); !errors.Is(cause, errFull) {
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

// copyBudget tells the cost of a copy of the root without walking it: the cost
// at the last walk, plus that of every node made since. It is nearly always far
// too high, but misses older nodes that have come back into the root.
type copyBudget struct {
	walked           int64
	branches, leaves int // in the store at that time
}

// copyBytes is the cost of a copy of so many nodes, with the map that makes it.
func copyBytes(branches, leaves int) int64 {
	const mapEntry = 40
	return int64(branches)*(pattern.BranchBytes+mapEntry) + int64(leaves)*(pattern.LeafBytes+mapEntry)
}

func (e *Engine) copyBound() int64 {
	return e.copies.walked + copyBytes(e.branches.count-e.copies.branches, e.leaves.count-e.copies.leaves)
}

// adopt makes n the root, if it and its copy fit in memory together.
func (e *Engine) adopt(ctx context.Context, n id, level int) error {
	old, oldLevel := e.root, e.level
	e.root, e.level = n, level
	if e.copyBound() <= e.memory/2 {
		return nil
	}
	// The jump is made, and a deadline must not undo it.
	tree, err := e.walk(context.WithoutCancel(ctx))
	if err == nil && tree.bytes()+e.copies.walked > e.memory {
		err = e.outOfMemory()
	}
	if err != nil {
		e.root, e.level, e.copies = old, oldLevel, copyBudget{}
	}
	return err
}

func (e *Engine) walk(ctx context.Context) (*survivors, error) {
	tree, err := e.mark(ctx, nil, false)
	if err == nil {
		e.copies = copyBudget{copyBytes(tree.branches.count, tree.leaves.count), e.branches.count, e.leaves.count}
	}
	return tree, err
}

// mostRemembered bounds the nodes that one copy keeps for the next to share.
const mostRemembered = 1 << 20

// Copy returns the live cells, unless ctx ends. If memory is short, it forgets outcomes to make room.
func (e *Engine) Copy(ctx context.Context) (pattern.Pattern, error) {
	if e.Bytes()+e.copyBound() > e.memory {
		tree, err := e.walk(ctx)
		if err != nil {
			return pattern.Pattern{}, err
		}
		if e.Bytes()+e.copies.walked > e.memory {
			e.compact(tree)
		}
	}
	if e.exported == nil {
		e.exported = map[id]*pattern.Node{0: nil}
	}
	quarters, level := e.branch(e.root).children, e.level
	for ; level > lowestRoot; level-- {
		inner, ok := e.middle(quarters)
		if !ok {
			break
		}
		quarters = inner
	}
	root, err := e.exportBranch(ctx, quarters)
	if len(e.exported) > mostRemembered || copyBytes(0, len(e.exported)) > e.memory/8 {
		e.exported = nil
	}
	half := geom.Pow2(level - 1)
	return pattern.New(root, new(big.Int).Sub(e.x, half), new(big.Int).Sub(e.y, half)), err
}

func (e *Engine) export(ctx context.Context, n id) (node *pattern.Node, err error) {
	node, ok := e.exported[n]
	if ok {
		return node, nil
	}
	if n&leafBit != 0 {
		node = pattern.NewLeaf(e.leaf(n))
	} else if node, err = e.exportBranch(ctx, e.branch(n).children); err != nil {
		return nil, err
	}
	if e.exported[n] = node; len(e.exported)%pollEvery == 0 {
		return node, ctx.Err()
	}
	return node, nil
}

func (e *Engine) exportBranch(ctx context.Context, quarters quad) (_ *pattern.Node, err error) {
	var children [4]*pattern.Node
	for q, child := range quarters {
		if child == 0 {
			continue
		}
		if children[q], err = e.export(ctx, child); err != nil {
			return nil, err
		}
	}
	return pattern.NewBranch(children), nil
}

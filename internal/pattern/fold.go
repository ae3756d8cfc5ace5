package pattern

import (
	"context"
	"math/big"
)

// mostFoldedLeaves keeps a fold's cache of leaves to a few megabytes. A forgotten
// leaf is cheap to do again. Branches are never forgotten, since one may stand for 10^99 cells.
const mostFoldedLeaves = 1 << 15

// Fold reduces the tree that [Pattern.Square] would return to one value, children
// first, without building that tree. An empty node has the zero value, so leaf and
// branch must never return it. Equal nodes may or may not be visited again.
func Fold[T comparable](p Pattern, x, y *big.Int, level int, leaf func(*Leaf) T, branch func(level int, children [4]T) T) T {
	value, _ := FoldContext(context.Background(), p, x, y, level, leaf, branch)
	return value
}

// FoldContext is [Fold] that stops with ctx's error when ctx ends.
func FoldContext[T comparable](ctx context.Context, p Pattern, x, y *big.Int, level int,
	leaf func(*Leaf) T, branch func(level int, children [4]T) T,
) (T, error) {
	around, at := p.locate(x, y, level)
	f := folder[T]{ctx: ctx, offset: at, ofLeaf: leaf, ofBranch: branch, leaves: map[[4]*Node]T{}, branches: map[[4]*Node]T{}}
	value := f.fold(around, level)
	return value, ctx.Err()
}

type folder[T comparable] struct {
	offset
	ctx              context.Context
	ofLeaf           func(*Leaf) T
	ofBranch         func(int, [4]T) T
	leaves, branches map[[4]*Node]T
	rows             Leaf
}

func (f *folder[T]) fold(block [4]*Node, level int) (value T) {
	if level <= f.aligned {
		block = [4]*Node{NW: block[NW]}
	}
	if block == [4]*Node{} {
		return value
	}
	if level == LeafLevel {
		return f.foldLeaf(block)
	}
	value, ok := f.branches[block]
	if !ok && f.ctx.Err() == nil {
		var children, empty [4]T
		for quadrant := range children {
			children[quadrant] = f.fold(f.quadrant(block, level, quadrant), level-1)
		}
		if children != empty {
			value = f.ofBranch(level, children)
		}
		f.branches[block] = value
	}
	return value
}

func (f *folder[T]) foldLeaf(block [4]*Node) T {
	value, ok := f.leaves[block]
	if !ok {
		f.leaf(block, &f.rows)
		if f.rows != emptyLeaf {
			value = f.ofLeaf(&f.rows)
		}
		if len(f.leaves) == mostFoldedLeaves {
			clear(f.leaves)
		}
		f.leaves[block] = value
	}
	return value
}

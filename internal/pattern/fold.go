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

// An openBranch is a branch of which only the first children have been folded.
type openBranch[T comparable] struct {
	block    [4]*Node
	children [4]T
	folded   int
}

// fold keeps its own path from the root. Recursion would take several times the
// memory, which passes a small cap under a root that is thousands of levels tall.
func (f *folder[T]) fold(block [4]*Node, level int) T {
	path := make([]openBranch[T], 0, level-LeafLevel)
	for ; ; level-- {
		if level <= f.aligned {
			block = [4]*Node{NW: block[NW]}
		}
		value, known := f.lookUp(block, level)
		if !known {
			path = append(path, openBranch[T]{block: block})
		}
		for known { // Give the value to its parent, which may be complete in turn.
			if len(path) == 0 {
				return value
			}
			level++
			parent := &path[len(path)-1]
			parent.children[parent.folded] = value
			parent.folded++
			if parent.folded < len(parent.children) {
				break
			}
			value = f.foldBranch(parent, level)
			path = path[:len(path)-1]
		}
		parent := &path[len(path)-1]
		block = f.quadrant(parent.block, level, parent.folded)
	}
}

// lookUp returns the value of a block, unless it is a branch whose children must be folded first.
func (f *folder[T]) lookUp(block [4]*Node, level int) (value T, known bool) {
	switch {
	case block == [4]*Node{}:
		return value, true
	case level == LeafLevel:
		return f.foldLeaf(block), true
	}
	value, known = f.branches[block]
	return value, known || f.ctx.Err() != nil
}

func (f *folder[T]) foldBranch(b *openBranch[T], level int) (value T) {
	if b.children != [4]T{} {
		value = f.ofBranch(level, b.children)
	}
	f.branches[b.block] = value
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

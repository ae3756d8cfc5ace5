package pattern

import "math/big"

// mostFoldedLeaves bounds the leaves that a fold remembers. To forget one costs
// only its own work again, while a branch may stand for 10^99 of them.
const mostFoldedLeaves = 1 << 15

// Fold reduces the tree that [Pattern.Square] would return to one value, children
// first, without building that tree. An empty node has the zero value, which leaf
// and branch must give to no other. Equal nodes may or may not be visited again.
func Fold[T comparable](p Pattern, x, y *big.Int, level int, leaf func(*Leaf) T, branch func(level int, children [4]T) T) T {
	around, at := p.locate(x, y, level)
	f := folder[T]{offset: at, ofLeaf: leaf, ofBranch: branch, leaves: map[[4]*Node]T{}, branches: map[[4]*Node]T{}}
	return f.fold(around, level)
}

type folder[T comparable] struct {
	offset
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
	if !ok {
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
		if f.leaf(block, &f.rows); f.rows != emptyLeaf {
			value = f.ofLeaf(&f.rows)
		}
		if len(f.leaves) == mostFoldedLeaves {
			clear(f.leaves)
		}
		f.leaves[block] = value
	}
	return value
}

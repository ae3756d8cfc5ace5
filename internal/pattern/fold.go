package pattern

import (
	"context"
	"math/big"

	"github.com/boundless-life/life/internal/rule"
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
	return FoldPlanes(ctx, p.Plane(0), x, y, level, func(planes []Leaf) T { return leaf(&planes[0]) }, branch)
}

// FoldPlanes is [FoldContext] for all the planes together. leaf gets the same square of each plane.
func FoldPlanes[T comparable](ctx context.Context, p Pattern, x, y *big.Int, level int,
	leaf func(planes []Leaf) T, branch func(level int, children [4]T) T,
) (T, error) {
	fold := foldBlocks[T, [rule.MaxPlanes][4]*Node]
	if p.Planes() == 1 {
		fold = foldBlocks[T, [1][4]*Node]
	} else if p.Planes() <= fewPlanes {
		fold = foldBlocks[T, [fewPlanes][4]*Node]
	}
	value := fold(ctx, p, x, y, level, leaf, branch)
	return value, ctx.Err()
}

// blocks holds, for each plane, the 2×2 nodes that a square lies in. A fold keeps one for
// each branch, so it takes the shortest array that has room for the planes.
type blocks interface {
	[1][4]*Node | [fewPlanes][4]*Node | [rule.MaxPlanes][4]*Node
}

// fewPlanes is enough for History, and for Generations with up to five states.
const fewPlanes = 3

func foldBlocks[T comparable, B blocks](ctx context.Context, p Pattern, x, y *big.Int, level int,
	leaf func([]Leaf) T, branch func(int, [4]T) T,
) T {
	f := folder[T, B]{
		ctx: ctx, ofLeaf: leaf, ofBranch: branch, leaves: map[B]T{}, branches: map[B]T{},
		offsets: make([]offset, p.Planes()), rows: make([]Leaf, p.Planes()),
	}
	var around B
	for i := range f.offsets {
		around[i], f.offsets[i] = p.Plane(i).locate(x, y, level)
	}
	return f.fold(around, level)
}

type folder[T comparable, B blocks] struct {
	ctx              context.Context
	ofLeaf           func([]Leaf) T
	ofBranch         func(int, [4]T) T
	leaves, branches map[B]T
	offsets          []offset // by plane
	rows             []Leaf   // by plane
}

// An openBranch is a branch of which only the first children have been folded.
type openBranch[T comparable, B blocks] struct {
	block    B
	children [4]T
	folded   int
}

// fold keeps its own path from the root. Recursion would take several times the
// memory, which passes a small cap under a root that is thousands of levels tall.
func (f *folder[T, B]) fold(block B, level int) T {
	path := make([]openBranch[T, B], 0, level-LeafLevel)
	for ; ; level-- {
		for i, at := range f.offsets {
			if level <= at.aligned {
				block[i] = [4]*Node{NW: block[i][NW]}
			}
		}
		value, known := f.lookUp(block, level)
		if !known {
			path = append(path, openBranch[T, B]{block: block})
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
		for i, at := range f.offsets {
			block[i] = at.quadrant(parent.block[i], level, parent.folded)
		}
	}
}

// lookUp returns the value of a block, unless it is a branch whose children must be folded first.
func (f *folder[T, B]) lookUp(block B, level int) (value T, known bool) {
	var empty B
	switch {
	case block == empty:
		return value, true
	case level == LeafLevel:
		return f.foldLeaf(block), true
	}
	value, known = f.branches[block]
	return value, known || f.ctx.Err() != nil
}

func (f *folder[T, B]) foldBranch(b *openBranch[T, B], level int) (value T) {
	if b.children != [4]T{} {
		value = f.ofBranch(level, b.children)
	}
	f.branches[b.block] = value
	return value
}

func (f *folder[T, B]) foldLeaf(block B) T {
	value, ok := f.leaves[block]
	if !ok {
		empty := true
		for i, at := range f.offsets {
			at.leaf(block[i], &f.rows[i])
			empty = empty && f.rows[i] == emptyLeaf
		}
		if !empty {
			value = f.ofLeaf(f.rows)
		}
		if len(f.leaves)*len(block) >= mostFoldedLeaves {
			clear(f.leaves)
		}
		f.leaves[block] = value
	}
	return value
}

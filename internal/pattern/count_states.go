package pattern

import (
	"cmp"
	"context"
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/rule"
	"github.com/boundless-life/life/internal/yield"
)

// countedSquare is a square of all the planes together. Squares are listed with
// children before their parents, and item 0 is the empty one.
type countedSquare struct {
	children [4]int   // of a branch, as indexes in the list
	inState  []uint16 // of a leaf: how many cells are in each state
	copies   big.Int  // how often the square occurs in the pattern
}

// countedSquareBytes is a countedSquare in a slice that has just doubled, with the first word of its copies.
const countedSquareBytes = 2*88 + 8

// digitBytes returns what the copies take beyond their first word.
func (s *countedSquare) digitBytes() int64 { return int64(s.copies.BitLen() / 64 * 8) }

// CountStates returns how many cells are in each state but 0 that occurs. It makes no tree, and
// visits a repeated square once. It fails if ctx ends, or if its tables do not fit in memory.
func (p Pattern) CountStates(ctx context.Context, memory *budget.Budget) (map[int]*big.Int, error) {
	squares, err := p.countedSquares(ctx, memory)
	if err != nil {
		return nil, err
	}
	counts := map[int]*big.Int{}
	squares[len(squares)-1].copies.SetInt64(1)
	var product big.Int
	for i := len(squares) - 1; i > 0; i-- {
		square := &squares[i]
		if err := cmp.Or(ctx.Err(), passOnCopies(square, squares, memory)); err != nil {
			return nil, err
		}
		for state, cells := range square.inState {
			if cells == 0 {
				continue
			}
			if counts[state] == nil {
				counts[state] = new(big.Int)
			}
			counts[state].Add(counts[state], product.Mul(big.NewInt(int64(cells)), &square.copies))
		}
		// In a tall tree the copies have thousands of digits, so they are not kept.
		memory.Release(square.digitBytes())
		square.copies = big.Int{}
	}
	return counts, nil
}

// passOnCopies adds the copies of a square to those of its children.
func passOnCopies(parent *countedSquare, squares []countedSquare, memory *budget.Budget) error {
	for _, index := range parent.children {
		child := &squares[index]
		before := child.digitBytes()
		child.copies.Add(&child.copies, &parent.copies)
		if err := memory.Reserve(child.digitBytes() - before); err != nil {
			return err
		}
	}
	return nil
}

// countedSquares lists the squares of p, of which the last is the root.
func (p Pattern) countedSquares(ctx context.Context, memory *budget.Budget) ([]countedSquare, error) {
	ctx, stop := yield.WithCancel(ctx)
	defer stop()
	var outOfMemory error
	x, y, level := p.Cover(p.StateBounds())
	squares := []countedSquare{{}}
	add := func(square countedSquare) int {
		// The fold remembers the square too, by a block of nodes for each plane.
		bytes := countedSquareBytes + 2*len(square.inState) + 64*p.Planes()
		if err := memory.Reserve(int64(bytes)); err != nil {
			outOfMemory = err
			stop()
		}
		squares = append(squares, square)
		return len(squares) - 1
	}
	_, err := FoldPlanes(ctx, p, x, y, level,
		func(planes []Leaf) int { return add(countedSquare{inState: countLeaf(planes, p.rule)}) },
		func(_ int, children [4]int) int { return add(countedSquare{children: children}) })
	return squares, cmp.Or(outOfMemory, err)
}

// countLeaf returns how many cells of a leaf are in each state but 0.
func countLeaf(planes []Leaf, r rule.Rule) []uint16 {
	inState := make([]uint16, r.States())
	for y := range LeafSize {
		var occupied uint32
		for i := range planes {
			occupied |= planes[i][y]
		}
		for occupied != 0 { // Each turn counts the cells that are in the state of the first.
			x := bits.TrailingZeros32(occupied)
			var stored uint
			alike := occupied
			for i := range planes {
				bit := planes[i][y] >> x & 1
				stored |= uint(bit) << i
				alike &^= planes[i][y] ^ -bit
			}
			inState[r.State(stored)] += uint16(bits.OnesCount32(alike))
			occupied &^= alike
		}
	}
	return inState
}

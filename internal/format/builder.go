package format

import (
	"context"
	"errors"
	"math/bits"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// canvas is a [rowCanvas], or for cells in any order a [pattern.Canvas].
type canvas interface {
	SetWord(x, y int64, word uint64)
	Leaves() int
	Finish(context.Context) (pattern.Pattern, error)
}

// builder collects the cells that a format reads, and refuses a pattern as soon as
// it passes a limit or the memory budget. It has a cursor, for formats that give
// their cells as runs along a row.
type builder struct {
	ctx    context.Context
	canvas canvas
	rows   rowCanvas // the canvas, unless allowAnyOrder has replaced it
	x, y   int64     // the cursor

	// A few bytes can describe a long run, so the cells in long live runs have a limit of their own.
	runCells, mostRunCells int64

	leaves     int
	branches   int       // an estimate, on the high side, of the nodes above the leaves
	lastLeaf   geom.Cell // where the last leaf was added, counted in leaves
	treeMemory reservation

	marks []*builder // one for each plane of the marks, added when a cell first needs it
}

// start prepares the builder for cells that come in reading order.
func (b *builder) start(ctx context.Context, memory *budget.Budget) {
	*b = builder{ctx: ctx, mostRunCells: maxRunCells, treeMemory: reservation{budget: memory}}
	b.canvas = &b.rows
}

// allowAnyOrder lets cells come in any order, which is slower. It must come before the first cell.
func (b *builder) allowAnyOrder() {
	b.canvas = new(pattern.Canvas)
	b.mostRunCells = maxBlockRunCells
}

// build returns the live cells as a tree.
func (b *builder) build() (pattern.Pattern, error) { return b.canvas.Finish(b.ctx) }

// set makes the cell (x+i, y) live for each bit i of word.
func (b *builder) set(x, y int64, word uint64) error {
	b.canvas.SetWord(x, y, word)
	return b.checkLimits(x, y)
}

// checkLimits checks the size of the tree after cells have been set near (x, y).
func (b *builder) checkLimits(x, y int64) error {
	leaves := b.canvas.Leaves()
	if leaves == b.leaves {
		return nil
	}
	at := geom.Cell{X: x >> pattern.LeafLevel, Y: y >> pattern.LeafLevel}
	// Joining two leaves that are d leaves apart takes about log2(d) branches.
	b.branches += bits.Len64(uint64(max(at.X-b.lastLeaf.X, b.lastLeaf.X-at.X, at.Y-b.lastLeaf.Y, b.lastLeaf.Y-at.Y)))
	b.leaves = leaves
	b.lastLeaf = at
	if leaves > maxLeaves {
		return tooLarge("the live cells touch over %d squares of 32×32; the macrocell format (mc) holds such patterns", maxLeaves)
	}
	if b.branches > maxBranches {
		return tooLarge("too many cells lie too far apart; the macrocell format (mc) holds such patterns")
	}
	// A leaf may be held twice, on the canvas and in the tree. Branches count half,
	// since neighboring leaves share them and the estimate is high.
	return b.treeMemory.growTo(2*int64(leaves)*pattern.LeafBytes + int64(b.branches)*pattern.BranchBytes/2)
}

// runAligned sets n cells and moves the cursor past them. parts has one row of each
// leaf, starting with the leaf that the cursor is in.
func (b *builder) runAligned(parts []uint32, n int64) error {
	b.rows.setAligned(b.x>>pattern.LeafLevel, b.y, parts)
	if err := b.checkLimits(b.x, b.y); err != nil {
		return err
	}
	return b.run(n, false)
}

// run adds n cells, all live or all dead, and moves the cursor past them.
func (b *builder) run(n int64, alive bool) error {
	x := b.x
	b.x += n
	if b.x > maxCount {
		return tooLarge("a row is over 10^%d cells long", maxCountDigits)
	}
	if !alive {
		return nil
	}
	if n > maxLiveRun {
		return tooLarge("a run of %d live cells is over the limit of %d", n, maxLiveRun)
	}
	if n > 64 {
		// One buffer of long runs can take a second, so the check on reading is not enough.
		if err := b.ctx.Err(); err != nil {
			return err
		}
		b.runCells += n
		if b.runCells > b.mostRunCells {
			return tooLarge("the long runs add up to over %d live cells; the macrocell format (mc) holds such patterns", b.mostRunCells)
		}
	}
	for ; x < b.x; x += 64 {
		if err := b.set(x, b.y, ^uint64(0)>>(64-min(b.x-x, 64))); err != nil {
			return err
		}
	}
	return nil
}

// runBits is run for cells in any state, which is given as the bits that a pattern stores.
func (b *builder) runBits(n int64, stored uint) error {
	for marks := stored >> 1; marks != 0; marks &= marks - 1 {
		plane := b.markPlane(bits.TrailingZeros(marks))
		plane.x, plane.y = b.x, b.y
		if err := plane.run(n, true); err != nil {
			return err
		}
	}
	return b.run(n, stored&1 != 0)
}

func (b *builder) markPlane(i int) *builder {
	for len(b.marks) <= i {
		plane := new(builder)
		plane.start(b.ctx, b.treeMemory.budget)
		b.marks = append(b.marks, plane)
	}
	return b.marks[i]
}

// down moves the cursor n rows down, and back to the left edge.
func (b *builder) down(n int64) error {
	if n == 0 {
		return errors.New("a count of 0 before $ would draw one row over another")
	}
	b.x, b.y = 0, b.y+n
	if b.y > maxCount {
		return tooLarge("there are over 10^%d rows", maxCountDigits)
	}
	return nil
}

package format

import (
	"errors"
	"math/bits"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// canvas is a [rowCanvas], or for cells in any order a [pattern.Canvas].
type canvas interface {
	SetWord(x, y int64, word uint64)
	Leaves() int
	Pattern() pattern.Pattern
}

// sheet is a canvas with a pen, which refuses what is past the limits.
type sheet struct {
	canvas canvas
	rows   rowCanvas
	file   *unpacker
	x, y   int64 // the pen

	runCells, mostRunCells int64 // in long live runs, which a few bytes can draw again and again

	leaves   int
	branches int       // about how many nodes the tree will have above its leaves, at most
	newest   geom.Cell // the leaf last added
}

// start must come first. Unless anyOrder follows, cells must come in reading order.
func (s *sheet) start(file *unpacker) { s.canvas, s.file, s.mostRunCells = &s.rows, file, maxRunCells }

func (s *sheet) anyOrder() { s.canvas, s.mostRunCells = new(pattern.Canvas), maxBlockRunCells }

// set makes the cell (x+i, y) live for each bit i of word.
func (s *sheet) set(x, y int64, word uint64) error {
	s.canvas.SetWord(x, y, word)
	return s.account(x, y)
}

// account checks the limits after drawing near (x, y).
func (s *sheet) account(x, y int64) error {
	leaves := s.canvas.Leaves()
	if leaves == s.leaves {
		return nil
	}
	at := geom.Cell{X: x >> pattern.LeafLevel, Y: y >> pattern.LeafLevel}
	s.branches += bits.Len64(uint64(max(at.X-s.newest.X, s.newest.X-at.X, at.Y-s.newest.Y, s.newest.Y-at.Y)))
	s.leaves, s.newest = leaves, at
	if leaves > maxLeaves {
		return tooLarge("the live cells touch over %d squares of 32×32; the macrocell format (mc) holds such patterns", maxLeaves)
	}
	if s.branches > maxBranches {
		return tooLarge("too many cells lie too far apart; the macrocell format (mc) holds such patterns")
	}
	return s.file.memory.check(2*int64(leaves)*pattern.LeafBytes + int64(s.branches)*pattern.BranchBytes/2)
}

// runAligned draws n cells, given as the rows of the leaves from the pen's on, and moves the pen past them.
func (s *sheet) runAligned(parts []uint32, n int64) error {
	s.rows.setAligned(s.x>>pattern.LeafLevel, s.y, parts)
	if err := s.account(s.x, s.y); err != nil {
		return err
	}
	return s.run(n, false)
}

// run draws n cells and moves the pen past them.
func (s *sheet) run(n int64, alive bool) error {
	x := s.x
	if s.x += n; s.x > maxCount {
		return tooLarge("a row is over 10^%d cells long", maxCountDigits)
	}
	if !alive {
		return nil
	}
	if n > maxLiveRun {
		return tooLarge("a run of %d live cells is over the limit of %d", n, maxLiveRun)
	}
	if n > 64 {
		if s.runCells += n; s.runCells > s.mostRunCells {
			return tooLarge("the long runs add up to over %d live cells; the macrocell format (mc) holds such patterns", s.mostRunCells)
		}
	}
	for ; x < s.x; x += 64 {
		if err := s.set(x, s.y, ^uint64(0)>>(64-min(s.x-x, 64))); err != nil {
			return err
		}
	}
	return nil
}

// down moves the pen n rows down, and back to the left edge.
func (s *sheet) down(n int64) error {
	if n == 0 {
		return errors.New("a count of 0 before $ would draw one row over another")
	}
	if s.x, s.y = 0, s.y+n; s.y > maxCount {
		return tooLarge("there are over 10^%d rows", maxCountDigits)
	}
	return nil
}

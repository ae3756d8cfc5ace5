package format

import (
	"math/bits"

	"github.com/boundless-life/life/internal/pattern"
)

// sheet is a canvas with a pen, which refuses more than the input can justify.
type sheet struct {
	canvas   pattern.Canvas
	input    *text
	x, y     int64        // the pen
	branches int          // no fewer than the tree will have above its leaves
	newest   pattern.Cell // the leaf last added
}

// set makes the cell (x+i, y) live for each bit i of word.
func (s *sheet) set(x, y int64, word uint64) error {
	before := s.canvas.Leaves()
	s.canvas.SetWord(x, y, word)
	leaves := s.canvas.Leaves()
	if leaves == before {
		return nil
	}
	at := pattern.Cell{X: x >> pattern.LeafLevel, Y: y >> pattern.LeafLevel}
	s.branches += bits.Len64(uint64(max(at.X-s.newest.X, s.newest.X-at.X, at.Y-s.newest.Y, s.newest.Y-at.Y)))
	s.newest = at
	if most := min(maxLeaves, freeLeaves+s.input.consumed); int64(leaves) > most {
		return tooLarge("the live cells touch over %d squares of 32×32; the macrocell format (mc) holds such patterns", most)
	}
	if s.branches > maxBranches {
		return tooLarge("too many cells lie too far apart; the macrocell format (mc) holds such patterns")
	}
	return nil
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
	for ; x < s.x; x += 64 {
		if err := s.set(x, s.y, ^uint64(0)>>(64-min(s.x-x, 64))); err != nil {
			return err
		}
	}
	return nil
}

// down moves the pen n rows down, and back to the left edge.
func (s *sheet) down(n int64) error {
	if s.x, s.y = 0, s.y+n; s.y > maxCount {
		return tooLarge("there are over 10^%d rows", maxCountDigits)
	}
	return nil
}

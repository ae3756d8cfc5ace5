package soup

import (
	"math/bits"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// stride is the generations in a round.
	stride = band
	// maxRounds is past the longest-lived soups known in B3/S23.
	maxRounds = 1 << 16 / stride
	// maxWindows is more than a soup that will settle keeps awake.
	maxWindows = 128
	// cycleRounds is how often the board looks for a repeat: 120 generations
	// are a multiple of the common periods.
	cycleRounds = 30

	// A soup's top-left cell goes where most soups stay within one strip for
	// longest, and within one row of a bandSet's words for good.
	originX = stripsAcross/2*stripWidth + (stripWidth-pattern.SoupSize)/2
	originY = (wordsDown*wordBands - wordBands) / 2 * band
)

// board runs one soup at a time.
type board struct {
	stepper *kernel.Stepper
	shapes  *shapeCache

	// now is the present round and before is the one before it. They differ
	// only in bands that are awake.
	now, before *plane
	round       int
	lastAwake   int      // the last round that a band was awake for
	awake       bandSet  // within a band of what changed
	visited     bandSet  // all that have been awake, which has every cell of both planes
	extent      box      // around visited
	windows     []window // those of the last round

	ships      []ship // removed from the plane
	nextCheck  int    // no ship needs a look before this round
	candidates []window
	scratch    [2]kernel.Window
}

// ending is why a run stopped.
type ending int

const (
	settled   ending = iota // the plane repeats every round, and the ships meet nothing again
	cycling                 // the plane seems to repeat, with a period that does not divide stride
	outOfRoom               // too large or too old
	tooBusy                 // out of room, and far from settled
)

func newBoard(stepper *kernel.Stepper) *board {
	planes := new(struct {
		now plane
		// A load waits for an earlier store whose address ends in the same 12 bits.
		_      [2048]byte
		before plane
	})
	return &board{stepper: stepper, shapes: newShapeCache(stepper), now: &planes.now, before: &planes.before}
}

func (a *board) generation() int64 { return int64(a.round) * stride }

// restingSince returns the generation after which only removed ships have moved.
func (a *board) restingSince() int64 { return int64(a.lastAwake) * stride }

// load starts afresh with a soup.
func (a *board) load(soup *Soup) {
	a.windows = a.visited.cover(a.windows)
	for _, w := range a.windows {
		a.now.clear(w)
		a.before.clear(w)
	}
	a.awake.clear()
	a.visited.clear()
	a.round, a.lastAwake, a.extent = 0, 0, box{originX, originY, originX, originY}
	a.ships, a.nextCheck = a.ships[:0], never
	var rows [len(soup)]uint64
	for y, row := range soup {
		rows[y] = uint64(row)
	}
	a.flip(rows[:], len(soup), originX, originY)
}

// flip inverts some cells, and wakes the bands that can see them.
func (a *board) flip(rows []uint64, width, x, y int) {
	view := a.now.column(x)
	for i, row := range rows {
		view.flip(y+i, row)
	}
	seen := box{x, y, x + width, y + len(rows)}.grown(stride)
	a.awake.add(seen)
	a.visited.add(seen)
	a.extent = a.extent.union(seen)
}

// run advances until the soup has settled, or is not one for the board.
func (a *board) run() ending {
	// The print of the last look finds the common periods at once, and that of
	// the last power of two finds any in the end.
	var last, milestone uint64
	for a.round < maxRounds && a.step() {
		switch {
		case a.awake.strips == 0 && a.shipsHaveEscaped():
			return settled
		case a.awake.strips == 0:
			a.round = min(a.nextCheck, maxRounds) // only removed ships move until then
		case a.round%cycleRounds == 0:
			fingerprint := a.fingerprint()
			if fingerprint == last || fingerprint == milestone {
				return cycling
			}
			if last = fingerprint; bits.OnesCount(uint(a.round/cycleRounds)) == 1 {
				milestone = fingerprint
			}
		}
	}
	if len(a.windows) > maxWindows/8 {
		return tooBusy
	}
	return outOfRoom
}

// step makes one round. It reports false if there is no room for it: the board
// then still has its cells, but cannot go on.
func (a *board) step() bool {
	if a.nextCheck <= a.round && !a.landShips() {
		return false
	}
	a.windows = a.awake.moveTo(&a.visited, a.windows)
	extent := a.extent
	for _, w := range a.windows {
		extent = extent.union(w.box())
	}
	if a.extent = extent; len(a.windows) > maxWindows || extent.union(interior) != interior {
		return false
	}
	a.round++
	a.candidates = a.candidates[:0]
	removing := a.round%removalRounds == 0
	for _, w := range a.windows {
		west, all, east := a.before.step(a.stepper, a.now, w, stride)
		a.awake.addAround(w.strip, w.top-1, spread(west), spread(all), spread(east))
		if removing {
			a.noteCandidate(w, all)
		}
	}
	a.now, a.before = a.before, a.now
	if len(a.windows) > 0 {
		a.lastAwake = a.round
	}
	for _, s := range a.candidates {
		a.remove(s)
	}
	return true
}

// spread adds the bands above and below, counting from one band higher.
func spread(bands uint64) uint64 { return bands | bands<<1 | bands<<2 }

// fingerprint hashes what the last round stepped. A chance match costs time,
// not exactness: it only asks the general code for a look.
func (a *board) fingerprint() (hash uint64) {
	for _, w := range a.windows {
		sum := uint64(w.top*stripsAcross + w.strip)
		for row := range band {
			for _, cells := range a.now.rows(w, row) {
				sum = bits.RotateLeft64(sum, 7) + cells
			}
		}
		hash = (hash + sum) * 0x9e3779b97f4a7c15
	}
	return hash
}

// pattern returns the present cells, ships included, where the soup's own
// top-left cell is (0, 0).
func (a *board) pattern() pattern.Pattern {
	var canvas pattern.Canvas
	for _, w := range a.visited.cover(nil) {
		for b, y := w.box(), w.top*band; y < b.bottom; y++ {
			canvas.SetWord(int64(b.left-originX), int64(y-originY), *a.now[w.strip].Row(y)>>band)
		}
	}
	for _, s := range a.ships {
		x, y := s.place(a.round)
		for i, row := range s.rows {
			canvas.SetWord(int64(x-originX), int64(y+i-originY), row)
		}
	}
	return canvas.Pattern()
}

package soup

import (
	"math/bits"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// stride is the number of generations in a round: the most that the kernel can
	// step a strip at once.
	stride = band
	// maxRounds is 65,536 generations, which is past the longest-lived soups known in
	// B3/S23, at some 50,000.
	maxRounds = 1 << 16 / stride
	// maxRanges is the most band ranges that a round may step. It is a cutoff for
	// soups that explode, chosen to be more than a soup that settles keeps awake. It
	// decides which soups go to the general code, so changing it can need a new
	// [Version].
	maxRanges = 128
	// cycleRounds is how often the board checks whether it repeats. Its 120
	// generations are a multiple of the common periods: 2, 3, 4, 5, 6, 8, 15 and 30.
	cycleRounds = 30
)

// origin is where a soup's cell (0, 0) goes. A 16×16 soup from there on is in the middle
// of a strip and of one of a bandSet's words, so that it touches only one of each.
var origin = geom.Cell{
	X: stripsAcross/2*stripWidth + (stripWidth-pattern.SoupSize)/2,
	Y: (wordsDown*wordBands - wordBands) / 2 * band,
}

// board runs one soup at a time, on a plane of fixed size.
type board struct {
	stepper *kernel.Stepper
	cache   *patternCache

	// now is the plane in the present round, and before is the plane a round earlier.
	// They differ only in bands that are awake.
	now, before *plane
	round       int
	lastAwake   int         // the last round in which any band was awake
	awake       bandSet     // the bands that changed in the last round, and their neighbors
	visited     bandSet     // every band that has been awake; all cells of both planes are in these
	extent      geom.Box    // the bounding box of visited
	ranges      []bandRange // what the last round stepped

	ships      []ship      // the ships that are removed from the plane
	nextCheck  int         // no ship needs checking before this round
	candidates []bandRange // where this round found what may be a ship
	scratch    [2]kernel.Window

	history history
}

// ending is why a run stopped.
type ending int

const (
	settled   ending = iota // the plane repeats every round, and the ships meet nothing again
	cycling                 // the plane seems to repeat, with a period that does not divide stride
	outOfRoom               // the soup has outgrown the plane or maxRanges, or has reached maxRounds
	tooBusy                 // as outOfRoom, with too many bands awake for the soup to be near settling
)

func newBoard(stepper *kernel.Stepper) *board {
	planes := new(struct {
		now plane
		// The padding avoids 4K aliasing between the two planes.
		_      [2048]byte
		before plane
	})
	return &board{stepper: stepper, cache: newPatternCache(stepper), now: &planes.now, before: &planes.before}
}

func (b *board) generation() int64 { return int64(b.round) * stride }

// restingSince returns the generation after which only removed ships have moved.
func (b *board) restingSince() int64 { return int64(b.lastAwake) * stride }

func (b *board) clearPlanes() {
	b.ranges = b.visited.cover(b.ranges)
	for _, r := range b.ranges {
		b.now.clear(r)
		b.before.clear(r)
	}
}

// reset empties the board, and goes back to round 0.
func (b *board) reset() {
	b.clearPlanes()
	b.awake.clear()
	b.visited.clear()
	b.round, b.lastAwake = 0, 0
	b.extent = geom.Box{Min: origin, Max: origin}
	b.ships = b.ships[:0]
	b.nextCheck = never
	b.history.due = never
}

// load starts afresh with a soup.
func (b *board) load(soup pattern.Pattern) {
	b.reset()
	var rows [pattern.LeafSize]uint64
	for top, leaves := range soup.Bands() {
		for _, leaf := range leaves {
			for y, row := range leaf.Leaf {
				rows[y] = uint64(row)
			}
			// Only the live part of a leaf is flipped, so that no more bands wake than must.
			box := bounds(rows[:])
			width, _ := box.Size()
			b.flip(crop(rows[:], box), width, origin.Add(geom.Cell{X: leaf.X, Y: top}).Add(box.Min))
		}
	}
}

// flip inverts the cells that are set in rows, whose top-left cell is at the given
// place, and wakes every band that they can affect within a round.
func (b *board) flip(rows []uint64, width int64, at geom.Cell) {
	view := b.now.column(at.X)
	for i, row := range rows {
		view.flip(at.Y+int64(i), row)
	}
	seen := geom.NewBox(at.X, at.Y, width, int64(len(rows))).Grow(stride)
	b.awake.add(seen)
	b.visited.add(seen)
	b.extent = b.extent.Union(seen)
}

// run advances until the soup has settled, or the board cannot tell more about it.
func (b *board) run() ending {
	// Comparing with the last fingerprint finds the common periods at once. Comparing
	// with the one at the last power of two finds any period in the end, as in Brent's
	// cycle detection.
	var last, atPowerOfTwo uint64
	for b.round < maxRounds && b.step() {
		if b.round >= b.history.due {
			b.save()
		}
		switch {
		case b.awake.strips == 0 && b.shipsHaveEscaped():
			return settled
		case b.awake.strips == 0:
			b.round = min(b.nextCheck, maxRounds) // only removed ships move until then
		case b.round%cycleRounds == 0:
			fingerprint := b.fingerprint()
			if fingerprint == last || fingerprint == atPowerOfTwo {
				return cycling
			}
			last = fingerprint
			if bits.OnesCount(uint(b.round/cycleRounds)) == 1 {
				atPowerOfTwo = fingerprint
			}
		}
	}
	// The eighth is a rough threshold, not derived. For a busy soup, checking whether it
	// has settled is costly and nearly always fails.
	if len(b.ranges) > maxRanges/8 {
		return tooBusy
	}
	return outOfRoom
}

// step advances by one round. It reports false if the soup has outgrown the board,
// which then still has the soup's cells but cannot go on.
func (b *board) step() bool {
	if b.nextCheck <= b.round && !b.restoreShips() {
		return false
	}
	b.ranges = b.awake.moveTo(&b.visited, b.ranges)
	extent := b.extent
	for _, r := range b.ranges {
		extent = extent.Union(r.box())
	}
	b.extent = extent
	if len(b.ranges) > maxRanges || !interior.Contains(extent) {
		return false
	}
	b.round++
	b.candidates = b.candidates[:0]
	removing := b.round%removalRounds == 0
	for _, r := range b.ranges {
		west, all, east := b.before.step(b.stepper, b.now, r, stride)
		b.awake.addAround(r.strip, r.top-1, spread(west), spread(all), spread(east))
		if removing {
			b.noteCandidate(r, all)
		}
	}
	b.now, b.before = b.before, b.now
	if len(b.ranges) > 0 {
		b.lastAwake = b.round
	}
	for _, s := range b.candidates {
		b.remove(s)
	}
	return true
}

// spread returns a bit set of bands together with their neighbors above and below. Bit
// 0 of the result is one band higher than bit 0 of the argument.
func spread(bands uint64) uint64 { return bands | bands<<1 | bands<<2 }

// fingerprint hashes the bands that the last round stepped. A collision only costs
// time, because the general code then checks the period exactly.
func (b *board) fingerprint() (hash uint64) {
	for _, r := range b.ranges {
		sum := uint64(r.top*stripsAcross + r.strip)
		for row := range band {
			for _, cells := range b.now.rows(r, row) {
				sum = bits.RotateLeft64(sum, 7) + cells
			}
		}
		hash = (hash + sum) * 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, as in Fibonacci hashing
	}
	return hash
}

// pattern returns the present cells, removed ships included, with origin as the cell (0, 0).
func (b *board) pattern() pattern.Pattern {
	var canvas pattern.Canvas
	for _, r := range b.visited.cover(nil) {
		box := r.box()
		for y := box.Min.Y; y <= box.Max.Y; y++ {
			canvas.SetWord(box.Min.X-origin.X, y-origin.Y, *b.now[r.strip].Row(int(y))>>band)
		}
	}
	for _, s := range b.ships {
		at := s.place(b.round).Sub(origin)
		for i, row := range s.rows {
			canvas.SetWord(at.X, at.Y+int64(i), row)
		}
	}
	return canvas.Pattern()
}

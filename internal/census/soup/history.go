package soup

import (
	"slices"

	"github.com/boundless-life/life/internal/geom"
)

// These balance the cost of saving against that of replaying, and change no result.
const (
	// The rounds between two checkpoints are at least minSpacing, and grow with the
	// soup's age, because an old soup has more to save.
	minSpacing, spacingDivisor = 12, 16
	// maxCheckpoints bounds the memory. The first and the latest ones are kept.
	maxCheckpoints = 16
)

// frame is a copy of some ranges of a plane.
type frame struct {
	ranges []bandRange
	words  []uint64
}

// copyFrom copies the frame's ranges out of p.
func (f *frame) copyFrom(p *plane) {
	f.words = f.words[:0]
	for _, r := range f.ranges {
		for row := range band {
			f.words = append(f.words, p.rows(r, row)...)
		}
	}
}

func (f *frame) copyTo(p *plane) {
	words := f.words
	for _, r := range f.ranges {
		for row := range band {
			words = words[copy(p.rows(r, row), words):]
		}
	}
}

// compare reports whether the frame has a cell that p lacks, and whether p has one,
// within the frame's ranges, that the frame lacks.
func (f *frame) compare(p *plane) (missing, extra bool) {
	var onlyFrame, onlyPlane uint64
	words := f.words
	for _, r := range f.ranges {
		for row := range band {
			for i, cells := range p.rows(r, row) {
				onlyFrame |= words[i] &^ cells
				onlyPlane |= cells &^ words[i]
			}
			words = words[r.bands:]
		}
	}
	return onlyFrame != 0, onlyPlane != 0
}

// checkpoint is all that a board needs to go on from a round.
type checkpoint struct {
	cells            frame
	round, nextCheck int
	awake            bandSet
	extent           geom.Box
	ships            []ship
}

// history lets a board go back to any round of its run. A census keeps none.
type history struct {
	checkpoints []*checkpoint // in order; those beyond the length are kept for their memory
	due         int           // the round of the next checkpoint
}

// startHistory makes the run of the soup that was just loaded keep checkpoints.
func (b *board) startHistory() {
	b.history.checkpoints = b.history.checkpoints[:0]
	b.save()
}

// save adds a checkpoint of the present round.
func (b *board) save() {
	all := b.history.checkpoints
	if len(all) == maxCheckpoints {
		dropped := all[1]
		copy(all[1:], all[2:])
		all[len(all)-1] = dropped
	} else {
		all = slices.Grow(all, 1)[:len(all)+1]
	}
	if all[len(all)-1] == nil {
		all[len(all)-1] = new(checkpoint)
	}
	c := all[len(all)-1]
	c.cells.ranges = b.visited.cover(c.cells.ranges)
	c.cells.copyFrom(b.now)
	c.round, c.nextCheck = b.round, b.nextCheck
	c.awake = b.awake
	c.extent = b.extent
	c.ships = append(c.ships[:0], b.ships...)
	b.history = history{checkpoints: all, due: b.round + max(minSpacing, b.round/spacingDivisor)}
}

// restore goes back to a checkpoint. The set of visited bands stays as large as it is.
func (b *board) restore(c *checkpoint) {
	b.clearPlanes()
	c.cells.copyTo(b.now)
	c.cells.copyTo(b.before)
	b.round, b.nextCheck = c.round, c.nextCheck
	b.awake = c.awake
	b.extent = c.extent
	b.ships = append(b.ships[:0], c.ships...)
}

// checkpointBy returns the last checkpoint that is not after a round.
func (b *board) checkpointBy(round int) *checkpoint {
	all := b.history.checkpoints
	for len(all) > 1 && all[len(all)-1].round > round {
		all = all[:len(all)-1]
	}
	return all[len(all)-1]
}

// stepTo goes on to a round, or to the last one in which the soup fits on the board.
func (b *board) stepTo(round int) {
	for room := true; room && b.round < round; {
		room = b.step()
	}
}

package soup

import (
	"math/bits"

	"github.com/boundless-life/life/internal/geom"
)

const (
	// removalRounds is how often ships are looked for. It is odd, so that over time a
	// ship is tried at each position within a band. Its size is a trade-off, not
	// derived: looking costs time, and so does stepping a ship that is not removed.
	removalRounds = 13
	// Most candidates are not ships, so usually only those of up to smallShip cells a
	// side are tried, which is enough for a glider. Larger ones are tried every
	// largeShipRounds.
	smallShip, largeShipRounds = 8, 3 * removalRounds
	// largeShip is the side of the largest ship that is removed. With its clearance on
	// both sides it still fits in a column, which is one strip wide.
	largeShip = 40
)

// firstGroup returns the half-open range of a word's lowest group of set bits. A group
// ends at a run of gap zeros.
func firstGroup(word uint64, gap int) (from, to int) {
	from = bits.TrailingZeros64(word)
	filled := word >> from
	for done := 1; done < gap; done *= 2 {
		filled |= filled << min(done, gap-done)
	}
	return from, from + bits.Len64(word>>from&(filled&^(filled+1)))
}

// shipSize returns the side of the largest ships to seek in this round.
func (b *board) shipSize() int {
	if b.round%largeShipRounds == 0 {
		return largeShip
	}
	return smallShip
}

// noteCandidate records the first group of changed bands in a range as a candidate
// ship, if the group is small enough.
func (b *board) noteCandidate(r bandRange, changed uint64) {
	from, to := firstGroup(changed, 3)
	if changed != 0 && (to-from)*band <= b.shipSize() {
		b.candidates = append(b.candidates, bandRange{r.strip, r.top + from, to - from})
	}
}

// movedCells returns the leftmost group of cells that changed in a candidate's bands,
// as rows with their top-left cell. The rows are nil unless they hold the same cells
// as a round ago, up to a move.
func (b *board) movedCells(s bandRange) (rows []uint64, at geom.Cell) {
	var columns uint64
	is, was := &b.now[s.strip], &b.before[s.strip]
	for i := s.top; i < s.top+s.bands; i++ {
		columns |= is[0][i] ^ was[0][i] | (is[1][i] ^ was[1][i]) | (is[2][i] ^ was[2][i]) | (is[3][i] ^ was[3][i])
	}
	left, right := firstGroup(columns, 3*band)
	if columns == 0 || right-left > b.shipSize() {
		return nil, geom.Cell{}
	}
	seen := s.box()
	seen.Min.X += int64(left - band)
	seen.Max.X = seen.Min.X + int64(right-left) - 1
	if left < band+safeGap || right > band+stripWidth-safeGap {
		// Part of the ship may be in the next strip, and there a little higher or lower.
		margin := geom.Cell{X: smallShip, Y: band}
		seen = geom.Box{Min: seen.Min.Sub(margin), Max: seen.Max.Add(margin)}
	}
	return b.movedWithin(seen), seen.Min
}

// movedWithin returns the rows of a box if they hold the same cells as a round ago, up
// to a move, and otherwise nil.
func (b *board) movedWithin(box geom.Box) []uint64 {
	width, height := box.Size()
	mask := uint64(1)<<width - 1
	now, before := b.now.column(box.Min.X), b.before.column(box.Min.X)
	is, was := b.scratch[0][:height], b.scratch[1][:height]
	gained := 0
	for i := range height {
		is[i], was[i] = now.row(box.Min.Y+i)&mask, before.row(box.Min.Y+i)&mask
		gained += bits.OnesCount64(is[i]) - bits.OnesCount64(was[i])
	}
	if gained != 0 || !equalUpToMove(is, was) {
		return nil
	}
	return is
}

// remove takes a candidate off the plane, if it is a ship with nothing near it.
func (b *board) remove(s bandRange) {
	rows, at := b.movedCells(s)
	if rows == nil {
		return
	}
	found, offset := b.cache.find(rows)
	if found == nil || !found.moves() {
		return
	}
	at = at.Add(offset)
	removed := ship{smallPattern: found, start: at.Sub(found.move.Mul(int64(b.round))), check: b.round + 1}
	b.flip(found.rows, found.width, at)
	removed.meeting = b.firstMeeting(&removed)
	if removed.meeting == b.round || !b.isClear(&removed) {
		b.flip(found.rows, found.width, at) // puts the cells back
		return
	}
	for i := range b.ships {
		b.ships[i].meeting = min(b.ships[i].meeting, b.meeting(&removed, &b.ships[i]))
	}
	b.ships = append(b.ships, removed)
	b.nextCheck = min(b.nextCheck, removed.check)
}

package soup

import "math/bits"

const (
	// removalRounds is how often ships are sought. It is odd, so that they are
	// tried in each place within a band.
	removalRounds = 13
	// Most candidates are no ships, so only the smallest are tried each time.
	smallShip, groupRounds = 8, 3 * removalRounds
	// largeShip leaves a column room for the ship's clearance.
	largeShip = 40
)

// firstGroup returns the lowest bits of a word that are under gap zeros apart.
func firstGroup(word uint64, gap int) (from, to int) {
	from = bits.TrailingZeros64(word)
	filled := word >> from
	for done := 1; done < gap; done *= 2 {
		filled |= filled << min(done, gap-done)
	}
	return from, from + bits.Len64(word>>from&(filled&^(filled+1)))
}

// shipSize returns the side of the largest ships to seek in this round.
func (a *board) shipSize() int {
	if a.round%groupRounds == 0 {
		return largeShip
	}
	return smallShip
}

// noteCandidate notes the first of a window's bands that changed, if they could be a ship.
func (a *board) noteCandidate(w window, changed uint64) {
	if from, to := firstGroup(changed, 3); changed != 0 && (to-from)*band <= a.shipSize() {
		a.candidates = append(a.candidates, window{w.strip, w.top + from, to - from})
	}
}

// movedCells returns the first cells that changed at a candidate, as rows from
// (x, y), if they look like the same cells in a new place.
func (a *board) movedCells(s window) (rows []uint64, x, y int) {
	var columns uint64
	is, was := &a.now[s.strip], &a.before[s.strip]
	for i := s.top; i < s.top+s.bands; i++ {
		columns |= is[0][i] ^ was[0][i] | (is[1][i] ^ was[1][i]) | (is[2][i] ^ was[2][i]) | (is[3][i] ^ was[3][i])
	}
	left, right := firstGroup(columns, 3*band)
	if columns == 0 || right-left > a.shipSize() {
		return nil, 0, 0
	}
	seen := box{left - band, s.top * band, right - band, (s.top + s.bands) * band}.moved(s.strip*stripWidth, 0)
	if left < band+apart || right > band+stripWidth-apart {
		// Part of the ship may be in the next strip, and there a little higher or lower.
		seen = box{seen.left - smallShip, seen.top - band, seen.right + smallShip, seen.bottom + band}
	}
	if rows = a.movedWithin(seen); rows == nil {
		return nil, 0, 0
	}
	return rows, seen.left, seen.top
}

// movedWithin returns the rows of a box, if they have the form that they had a round ago.
func (a *board) movedWithin(b box) []uint64 {
	now, before, span := a.now.column(b.left), a.before.column(b.left), uint64(1)<<(b.right-b.left)-1
	is, was := a.scratch[0][:b.bottom-b.top], a.scratch[1][:b.bottom-b.top]
	gained := 0
	for i := range is {
		is[i], was[i] = now.row(b.top+i)&span, before.row(b.top+i)&span
		gained += bits.OnesCount64(is[i]) - bits.OnesCount64(was[i])
	}
	if gained != 0 || !sameForm(is, was) {
		return nil
	}
	return is
}

// remove takes the cells that changed at a candidate off the plane, if they are a
// ship with nothing near it.
func (a *board) remove(s window) {
	rows, x, y := a.movedCells(s)
	if rows == nil {
		return
	}
	found, dx, dy := a.shapes.find(rows)
	if found == nil || !found.moves() {
		return
	}
	x, y = x+dx, y+dy
	removed := ship{shape: found, x: x - a.round*found.dx, y: y - a.round*found.dy, check: a.round + 1}
	a.flip(found.rows, found.width, x, y)
	if removed.meeting = a.firstMeeting(&removed); removed.meeting == a.round || !a.isClear(&removed) {
		a.flip(found.rows, found.width, x, y)
		return
	}
	for i := range a.ships {
		a.ships[i].meeting = min(a.ships[i].meeting, a.meeting(&removed, &a.ships[i]))
	}
	a.ships, a.nextCheck = append(a.ships, removed), min(a.nextCheck, removed.check)
}

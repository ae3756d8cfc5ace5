package soup

import (
	"math"
	"slices"

	"github.com/boundless-life/life/internal/geom"
)

const (
	// clearance is the gap across which nothing on the plane can affect a ship
	// in one round, even by growing at the speed of light.
	clearance = safeGap + stride - 1
	// skipRounds is for how many rounds a ship goes unchecked when all near it sleeps.
	// A larger value means fewer checks, but needs a larger quiet area.
	skipRounds = 6
	// never stands for a round that does not come.
	never = math.MaxInt32
)

// ship is a spaceship, or several that move together, that has been removed from the
// plane. Its position is computed from the round.
type ship struct {
	*smallPattern
	start   geom.Cell // where its top-left cell would have been in round 0
	check   int       // the plane cannot reach it before this round
	meeting int       // no other ship comes near it before this round
}

func (s *ship) place(round int) geom.Cell { return s.start.Add(s.move.Mul(int64(round))) }

// path returns the box that the ship covers during a round.
func (s *ship) path(round int) geom.Box { return s.envelope.Move(s.place(round)) }

// isClear reports whether nothing on the plane can affect s in the coming round.
func (b *board) isClear(s *ship) bool { return b.now.empty(s.path(b.round).Grow(clearance)) }

// restoreShips puts back on the plane every ship that something could affect in the
// coming round. It reports false if such a ship is beyond the plane's edge.
func (b *board) restoreShips() bool {
	b.nextCheck = never
	for i := 0; i < len(b.ships); i++ {
		s := &b.ships[i]
		if min(s.check, s.meeting) > b.round || b.staysRemoved(s) {
			b.nextCheck = min(b.nextCheck, s.check, s.meeting)
			continue
		}
		if !interior.Contains(s.path(b.round)) {
			return false
		}
		b.flip(s.rows, s.width, s.place(b.round))
		b.ships = slices.Delete(b.ships, i, i+1)
		// The restored cells may be near other ships, so all are checked again.
		for j := range b.ships {
			b.ships[j].check = b.round
		}
		i = -1
	}
	return true
}

// staysRemoved reports whether nothing can affect s in the coming round, and sets the
// round of its next check.
func (b *board) staysRemoved(s *ship) bool {
	if s.meeting <= b.round {
		// The other ship may have been put back on the plane since.
		s.meeting = b.firstMeeting(s)
		if s.meeting == b.round {
			return false
		}
	}
	near := s.path(b.round).Grow(clearance)
	// The ship and the plane's live area each advance by at most stride cells in a
	// round, so the gap between them closes by at most twice that.
	rounds := int(near.Gap(b.extent) / (2 * stride))
	if rounds >= skipRounds {
		s.check = b.round + 1 + rounds
		return true
	}
	// Where every band sleeps the plane repeats, so an empty path stays empty until a
	// change from farther away can reach it.
	swept := near.Union(near.Move(s.move.Mul(skipRounds)))
	if !b.awake.touches(swept.Grow(skipRounds*stride)) && b.now.empty(swept) {
		s.check = b.round + 1 + skipRounds
		return true
	}
	s.check = b.round + 1
	return b.now.empty(near)
}

// firstMeeting returns the first round from now in which s comes near another removed ship.
func (b *board) firstMeeting(s *ship) int {
	first := never
	for i := range b.ships {
		if other := &b.ships[i]; other != s {
			first = min(first, b.meeting(s, other))
		}
	}
	return first
}

// meeting returns the first round from now in which two ships come near each other, or
// never.
func (b *board) meeting(s, other *ship) int {
	rounds := roundsToMeet(s.path(b.round), other.path(b.round), s.move.Sub(other.move))
	return min(rounds, never-b.round) + b.round
}

// roundsToMeet returns after how many rounds a moving box is close enough to a
// fixed one for their cells to interact, or never.
func roundsToMeet(moving, fixed geom.Box, move geom.Cell) int {
	rounds, ok := moving.StepsToOverlap(fixed.Grow(safeGap), move)
	if !ok {
		return never
	}
	return int(rounds)
}

// shipsHaveEscaped reports whether no ship will ever come near another, or near the
// cells on the plane. Every band must be asleep.
func (b *board) shipsHaveEscaped() bool {
	for i := range b.ships {
		if s := &b.ships[i]; roundsToMeet(s.path(b.round), b.extent, s.move) != never {
			return false
		}
	}
	for i := range b.ships {
		if s := &b.ships[i]; s.meeting != never && b.firstMeeting(s) != never {
			return false
		}
	}
	return true
}

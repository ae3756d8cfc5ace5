package soup

import "slices"

const (
	// clearance is the gap across which nothing on the plane can affect a ship
	// in one round, even by growing at the speed of light.
	clearance = apart + stride - 1
	// leap is the rounds that a ship is let fly unchecked among sleeping cells.
	leap = 6
)

// ship is a spaceship, or several flying together, that has been removed from
// the plane. Its place follows from the round.
type ship struct {
	*shape
	x, y    int // where its top-left cell would have been in round 0
	check   int // the plane cannot reach it before this round
	meeting int // no other ship comes near it before this round
}

func (s *ship) place(round int) (x, y int) { return s.x + round*s.dx, s.y + round*s.dy }

// path returns the box that the ship covers during a round.
func (s *ship) path(round int) box { return s.envelope.moved(s.place(round)) }

// isClear reports whether nothing on the plane can affect s in the coming round.
func (a *board) isClear(s *ship) bool { return a.now.empty(s.path(a.round).grown(clearance)) }

// landShips puts back every ship that something could affect in the coming
// round. It reports false if one of them is beyond the plane.
func (a *board) landShips() bool {
	a.nextCheck = never
	for i := 0; i < len(a.ships); i++ {
		if s := &a.ships[i]; min(s.check, s.meeting) > a.round || a.fliesOn(s) {
			a.nextCheck = min(a.nextCheck, s.check, s.meeting)
			continue
		}
		s := a.ships[i]
		if s.path(a.round).union(interior) != interior {
			return false
		}
		x, y := s.place(a.round)
		a.flip(s.rows, s.width, x, y)
		a.ships = slices.Delete(a.ships, i, i+1)
		// The plane has new cells, so no earlier promise holds.
		for j := range a.ships {
			a.ships[j].check = a.round
		}
		i = -1
	}
	return true
}

// fliesOn reports whether s is safe for the coming round, and notes when to look again.
func (a *board) fliesOn(s *ship) bool {
	if s.meeting <= a.round {
		// The other ship may have landed since.
		if s.meeting = a.firstMeeting(s); s.meeting == a.round {
			return false
		}
	}
	near := s.path(a.round).grown(clearance)
	// Neither ships nor changes outrun light, and where nothing changes the plane repeats.
	if rounds := near.gap(a.extent) / (2 * stride); rounds >= leap {
		s.check = a.round + 1 + rounds
		return true
	}
	swept := near.union(near.moved(leap*s.dx, leap*s.dy))
	if !a.awake.touches(swept.grown(leap*stride)) && a.now.empty(swept) {
		s.check = a.round + 1 + leap
		return true
	}
	s.check = a.round + 1
	return a.now.empty(near)
}

// firstMeeting returns the first round from now in which s comes near another removed ship.
func (a *board) firstMeeting(s *ship) int {
	first := never
	for i := range a.ships {
		if other := &a.ships[i]; other != s {
			first = min(first, a.meeting(s, other))
		}
	}
	return first
}

func (a *board) meeting(s, other *ship) int {
	rounds := roundsToMeet(s.path(a.round), other.path(a.round), s.dx-other.dx, s.dy-other.dy)
	return min(rounds, never-a.round) + a.round
}

// shipsHaveEscaped reports whether no ship will come near another, or near a
// plane that only repeats.
func (a *board) shipsHaveEscaped() bool {
	for i := range a.ships {
		if s := &a.ships[i]; roundsToMeet(s.path(a.round), a.extent, s.dx, s.dy) != never {
			return false
		}
	}
	for i := range a.ships {
		if s := &a.ships[i]; s.meeting != never && a.firstMeeting(s) != never {
			return false
		}
	}
	return true
}

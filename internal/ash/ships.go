package ash

import (
	"math"
	"math/bits"
	"slices"

	"github.com/boundless-life/life/internal/kernel"
)

const (
	// apart is the gap across which two sets of cells cannot affect each other
	// in one generation: no cell is beside both.
	apart = 2
	// clearance is the gap across which nothing on the plane can affect a ship
	// in one round, even by growing at the speed of light.
	clearance = apart + stride - 1

	never = math.MaxInt32
)

// ship is a spaceship, or several flying together, that has been lifted off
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

// suspect is a tile in which a lone ship may be all that changed.
type suspect struct {
	tile
	columns uint64
}

// mayBeShip judges a tile by the columns that changed. Single small ships are
// caught at once, and wider groups now and then.
func (a *arena) mayBeShip(columns uint64) bool {
	const edges = 1<<kernel.Halo | 1<<(kernel.Halo+tileSize-1)
	width := 6
	if a.round%4 == 0 {
		width = tileSize - 2*clearance
	}
	return columns&edges == 0 && columns != 0 && columns>>(bits.TrailingZeros64(columns)&63)>>width == 0
}

// movedRows returns the rows of a tile, from top on, that hold the cells
// which changed, if those look like the same cells in a new place.
func (a *arena) movedRows(s suspect) (rows []uint64, top int) {
	now, before := a.now.core(s.tile), a.before.core(s.tile)
	if now[0] != before[0] || now[tileSize-1] != before[tileSize-1] {
		return nil, 0
	}
	top, bottom := 1, tileSize-1
	for top < bottom && now[top] == before[top] {
		top++
	}
	for top < bottom && now[bottom-1] == before[bottom-1] {
		bottom--
	}
	is, was := a.scratch[0][top:bottom], a.scratch[1][top:bottom]
	span := ^uint64(0) >> bits.LeadingZeros64(s.columns) & -(s.columns & -s.columns)
	for y := range is {
		is[y], was[y] = now[top+y]&span, before[top+y]&span
	}
	if !sameForm(is, was) {
		return nil, 0
	}
	return is, top
}

// lift takes the cells that changed in a tile off the plane, if they are a
// ship with nothing near it.
func (a *arena) lift(s suspect) {
	rows, top := a.movedRows(s)
	found, x, y := a.shapes.find(rows)
	if found == nil || !found.moves() || found.envelope.right-found.envelope.left > tileSize-2*clearance {
		return
	}
	x, y = x+s.x*tileSize-kernel.Halo, y+s.y*tileSize+top
	lifted := ship{shape: found, x: x - a.round*found.dx, y: y - a.round*found.dy}
	a.flip(found.rows, found.width, x, y)
	if lifted.meeting = a.firstMeeting(&lifted); lifted.meeting == a.round || !a.isClear(&lifted) {
		a.flip(found.rows, found.width, x, y)
		return
	}
	for i := range a.ships {
		a.ships[i].meeting = min(a.ships[i].meeting, a.meeting(&lifted, &a.ships[i]))
	}
	lifted.check = a.round + 1
	a.ships = append(a.ships, lifted)
}

// isClear reports whether nothing on the plane can affect s in the coming round.
func (a *arena) isClear(s *ship) bool { return a.now.empty(s.path(a.round).grown(clearance)) }

// landShips puts back every ship that something could affect in the coming
// round. It reports false if one of them is beyond the plane.
func (a *arena) landShips() bool {
	for i := 0; i < len(a.ships); i++ {
		if s := &a.ships[i]; min(s.check, s.meeting) > a.round || a.fliesOn(s) {
			continue
		}
		s := a.ships[i]
		if path := s.path(a.round); path.intersect(interior) != path {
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
func (a *arena) fliesOn(s *ship) bool {
	if s.meeting <= a.round {
		// The other ship may have landed since.
		if s.meeting = a.firstMeeting(s); s.meeting == a.round {
			return false
		}
	}
	if spare := s.path(a.round).gap(a.extent()) - clearance; spare >= 0 {
		// Neither the ship nor the plane's cells can outrun light.
		s.check = a.round + 1 + spare/(2*stride)
		return true
	}
	s.check = a.round + 1
	return a.isClear(s)
}

// firstMeeting returns the first round from now in which s comes near another lifted ship.
func (a *arena) firstMeeting(s *ship) int {
	first := never
	for i := range a.ships {
		if other := &a.ships[i]; other != s {
			first = min(first, a.meeting(s, other))
		}
	}
	return first
}

func (a *arena) meeting(s, other *ship) int {
	rounds := roundsToMeet(s.path(a.round), other.path(a.round), s.dx-other.dx, s.dy-other.dy)
	return min(rounds, never-a.round) + a.round
}

// shipsHaveEscaped reports whether no ship will come near another, or near a
// plane that only repeats.
func (a *arena) shipsHaveEscaped() bool {
	ash := a.extent().grown(stride)
	for i := range a.ships {
		if s := &a.ships[i]; roundsToMeet(s.path(a.round), ash, s.dx, s.dy) != never {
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

// roundsToMeet returns after how many moves by (dx, dy) one box is no longer
// apart from a fixed one, or never.
func roundsToMeet(moving, fixed box, dx, dy int) int {
	fixed = fixed.grown(apart)
	fromX, toX := overlapTimes(fixed.left-moving.right, fixed.right-moving.left, dx)
	fromY, toY := overlapTimes(fixed.top-moving.bottom, fixed.bottom-moving.top, dy)
	if from := max(fromX, fromY); from < min(toX, toY) {
		return from
	}
	return never
}

// overlapTimes returns the range of the t ≥ 0 for which low < t·speed < high.
func overlapTimes(low, high, speed int) (from, to int) {
	if speed < 0 {
		low, high, speed = -high, -low, -speed
	}
	switch {
	case high <= 0 || speed == 0 && low >= 0:
		return 0, 0
	case speed == 0:
		return 0, never
	case low < 0:
		return 0, (high + speed - 1) / speed
	}
	return low/speed + 1, (high + speed - 1) / speed
}

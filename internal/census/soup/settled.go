package soup

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
)

// boardAsh is a settled board whose clusters have period 1 or 2. It finds the lifespan
// as [fate.Ash.FirstSettled] does, but compares planes and lists no cells.
type boardAsh struct {
	*splitter // its covered plane is the scratch space
	phases    [2]frame
	escaped   []ship
	settledBy int
	// undecided is set if a comparison met ships that it cannot judge.
	undecided bool
}

// firstSettled returns the lifespan of the settled board, which must have a history, and
// the population in that generation. If ok is false, the general code must find them.
func (a *boardAsh) firstSettled() (lifespan, population int64, ok bool) {
	a.copyAsh()
	defer a.clearScratch()

	// Go back through the checkpoints until one differs, and then bisect.
	late := a.settledBy
	early := a.checkpointBy(late/stride).round * stride
	for late > 0 && a.matches(early) {
		late = early
		early = a.checkpointBy(late/stride-1).round * stride
	}
	first := 0
	if late > 0 {
		first = early + 1 + sort.Search(late-early-1, func(i int) bool { return a.matches(early + 1 + i) })
	}

	// A generation that matches is followed by one that does not only where a ship passes close.
	closeRounds := a.closeRounds(first / stride)
	for t := first + 1; t < a.settledBy; t++ {
		if (t == first || slices.Contains(closeRounds, (t-1)/stride)) && !a.matches(t) {
			first = t + 1
		}
	}
	return int64(first), a.population(first), !a.undecided
}

func (a *boardAsh) copyAsh() {
	for generation := range a.phases {
		phase := &a.phases[generation]
		phase.ranges = a.visited.cover(phase.ranges)
		a.fillScratch(generation)
		phase.copyFrom(a.covered)
	}
	a.escaped = append(a.escaped[:0], a.ships...)
	a.settledBy = int(a.restingSince())
	// Every phase of a ship must fit in a column.
	a.undecided = slices.ContainsFunc(a.escaped, func(s ship) bool { return s.width > stripWidth-2*band })
}

// fillScratch sets the scratch plane to the board's, from 0 to 3 generations later.
func (a *boardAsh) fillScratch(generations int) {
	for _, r := range a.phases[0].ranges {
		if generations > 0 {
			a.covered.step(a.stepper, a.now, r, generations)
			continue
		}
		for row := range band {
			copy(a.covered.rows(r, row), a.now.rows(r, row))
		}
	}
}

func (a *boardAsh) clearScratch() {
	for _, r := range a.phases[0].ranges {
		a.covered.clear(r)
	}
}

// show puts a generation on the scratch plane, but for the ships that are removed then.
func (a *boardAsh) show(generation int) {
	round := generation / stride
	if c := a.checkpointBy(round); a.round > round || a.round < c.round {
		a.restore(c)
	}
	a.stepTo(round)
	if a.nextCheck <= round {
		a.restoreShips()
	}
	a.fillScratch(generation % stride)
}

// matches reports whether a generation is exactly the ash, run backward.
func (a *boardAsh) matches(generation int) bool {
	a.show(generation)
	for _, removed := range a.ships {
		if !slices.ContainsFunc(a.escaped, removed.same) {
			// The ship is doomed, unless it is later removed again in another group of ships.
			a.undecided = a.undecided || slices.ContainsFunc(a.escaped, removed.travelsWith)
			return false
		}
	}
	still := &a.phases[generation%2]
	if missing, _ := still.compare(a.covered); missing {
		return false
	}
	// All the ships are checked before any is erased, since run backward they may overlap.
	for _, erase := range []bool{false, true} {
		for _, s := range a.escaped {
			if !slices.ContainsFunc(a.ships, s.same) && !a.findShip(&s, generation, erase) {
				return false
			}
		}
	}
	_, extra := still.compare(a.covered)
	return !extra
}

// findShip reports whether the scratch plane has all of a ship's cells, or else erases those that it has.
func (a *boardAsh) findShip(s *ship, generation int, erase bool) bool {
	if !interior.Contains(s.path(a.round)) {
		return false
	}
	at := s.place(a.round).Sub(geom.Cell{X: band, Y: band})
	view := a.covered.column(at.X)
	window := a.phaseOf(s, generation)
	for i, cells := range window[:min(len(s.rows)+2*band, len(window))] {
		y := at.Y + int64(i)
		alive := view.row(y) & cells
		if erase {
			view.flip(y, alive)
		} else if alive != cells {
			return false
		}
	}
	return true
}

func (a *boardAsh) phaseOf(s *ship, generation int) kernel.Window {
	window := inWindow(s.rows)
	if generation%stride > 0 {
		a.stepper.Window(&window, generation%stride)
	}
	return window
}

// closeRounds returns the rounds, from a given one on, in which a ship that is run
// backward may affect another object of the ash.
func (a *boardAsh) closeRounds(from int) (rounds []int) {
	a.phases[0].copyTo(a.covered)
	for round := from; round*stride < a.settledBy; round++ {
		for i := range a.escaped {
			s := &a.escaped[i]
			near := s.path(round).Grow(safeGap + 1) // the plane's other phase reaches one cell further
			meets := func(other ship) bool { return !near.Intersect(other.path(round)).Empty() }
			if !a.covered.empty(near) || slices.ContainsFunc(a.escaped[:i], meets) {
				rounds = append(rounds, round)
				break
			}
		}
	}
	return rounds
}

func (a *boardAsh) population(generation int) (population int64) {
	count := func(rows []uint64) {
		for _, cells := range rows {
			population += int64(bits.OnesCount64(cells))
		}
	}
	a.show(generation)
	for _, r := range a.phases[0].ranges {
		for row := range band {
			count(a.covered.rows(r, row))
		}
	}
	for i := range a.ships {
		window := a.phaseOf(&a.ships[i], generation)
		count(window[:])
	}
	return population
}

// same reports whether two ships have the same cells at all times.
func (s ship) same(other ship) bool {
	return s.start == other.start && slices.Equal(s.rows, other.rows)
}

// travelsWith reports whether two ships have one velocity, and may have cells in common.
func (s ship) travelsWith(other ship) bool {
	return s.move == other.move && !s.path(0).Intersect(other.path(0)).Empty()
}

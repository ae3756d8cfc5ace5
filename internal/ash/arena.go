package ash

import (
	"math/bits"

	"github.com/boundless-life/life/internal/kernel"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// stride is the generations in a round.
	stride = kernel.Halo
	// maxRounds is past the longest-lived soups known in B3/S23.
	maxRounds = 1 << 16 / stride
	// maxAwake is more tiles than a soup that will settle keeps awake.
	maxAwake = 128
	// cycleRounds is how often the arena looks for a repeat: 240 generations
	// are a multiple of the common periods.
	cycleRounds = 30
)

// arena runs one soup at a time.
type arena struct {
	stepper *kernel.Stepper
	shapes  *shapeCache

	// now is the present round and before is the one before it. They differ
	// only in tiles that are awake.
	now, before *plane
	round       int
	lastAwake   int // the last round that a tile was awake for
	awake       tileSet
	visited     tileSet // every tile that may hold a cell, in either plane
	columns     uint32  // the columns of visited
	ships       []ship  // lifted off the plane

	suspects []suspect
	scratch  [2]kernel.Core
}

// ending is why a run stopped.
type ending int

const (
	settled   ending = iota // the plane repeats every round, and the ships meet nothing again
	cycling                 // the plane seems to repeat, with a period that does not divide stride
	outOfRoom               // too large or too old
	tooBusy                 // out of room, and far from settled
)

func newArena(stepper *kernel.Stepper) *arena {
	shapes := &shapeCache{stepper: stepper, known: map[string]*shape{}}
	return &arena{stepper: stepper, shapes: shapes, now: new(plane), before: new(plane)}
}

func (a *arena) generation() int64 { return int64(a.round) * stride }

// restingSince returns the generation after which only lifted ships have moved.
func (a *arena) restingSince() int64 { return int64(a.lastAwake) * stride }

// load starts afresh with a soup in the middle of one tile.
func (a *arena) load(soup *Soup) {
	for t := range a.visited.all() {
		*a.now.core(t), *a.before.core(t) = kernel.Core{}, kernel.Core{}
	}
	a.round, a.awake, a.visited, a.columns, a.ships = 0, tileSet{}, tileSet{}, 0, a.ships[:0]
	a.lastAwake = 0
	var rows [len(soup)]uint64
	for y, row := range soup {
		rows[y] = uint64(row)
	}
	a.flip(rows[:], len(soup), origin, origin)
}

// origin is where a soup's top-left cell goes, along both axes.
const origin = side/2 + (tileSize-len(Soup{}))/2

// flip inverts some cells, and wakes the tiles that can see them.
func (a *arena) flip(rows []uint64, width, x, y int) {
	view := a.now.column(x)
	for i, row := range rows {
		view.flip(y+i, row)
	}
	seen := box{x, y, x + width, y + len(rows)}.grown(kernel.Halo)
	for ty := seen.top / tileSize; ty*tileSize < seen.bottom; ty++ {
		for tx := seen.left / tileSize; tx*tileSize < seen.right; tx++ {
			a.awake.put(tile{tx, ty})
			a.visit(tile{tx, ty})
		}
	}
}

func (a *arena) visit(t tile) {
	a.visited.put(t)
	a.columns |= 1 << (uint(t.x) % tilesAcross)
}

// extent returns a box around every cell of the plane.
func (a *arena) extent() box {
	return box{
		tileSize * bits.TrailingZeros32(a.columns), tileSize * bits.TrailingZeros32(a.visited.used),
		tileSize * bits.Len32(a.columns), tileSize * bits.Len32(a.visited.used),
	}
}

// run advances until the soup has settled, or is not one for the arena.
func (a *arena) run() ending {
	var lastPrint uint64
	for a.round < maxRounds {
		if a.awake.used == 0 && a.shipsHaveEscaped() {
			return settled
		}
		if !a.step() {
			break
		}
		if a.round%cycleRounds == 0 && a.awake.used != 0 {
			fingerprint := a.fingerprint()
			if fingerprint == lastPrint {
				return cycling
			}
			lastPrint = fingerprint
		}
	}
	if a.awake.count() > maxAwake/8 {
		return tooBusy
	}
	return outOfRoom
}

// step makes one round. It reports false if there is no room for it: the arena
// then still has its cells, but cannot go on.
func (a *arena) step() bool {
	if !a.landShips() {
		return false
	}
	var (
		next   tileSet
		around [9]*kernel.Core
		visits int
	)
	a.suspects = a.suspects[:0]
	for t := range a.awake.all() {
		if visits++; visits > maxAwake || t.onRim() {
			return false
		}
		a.visit(t)
		a.now.around(t, &around)
		next.add(t, a.stepper.Tile(a.before.core(t), &around, stride))
		if columns := a.stepper.ChangedColumns(); a.mayBeShip(columns) {
			a.suspects = append(a.suspects, suspect{t, columns})
		}
	}
	a.now, a.before, a.awake = a.before, a.now, next
	if a.round++; visits > 0 {
		a.lastAwake = a.round
	}
	for _, s := range a.suspects {
		a.lift(s)
	}
	return true
}

// fingerprint hashes the tiles that are awake. A chance match costs time, not
// exactness: it only hands the soup to the general code.
func (a *arena) fingerprint() (hash uint64) {
	for t := range a.awake.all() {
		var sum uint64
		for _, row := range a.now.core(t) {
			sum = bits.RotateLeft64(sum, 7) + row
		}
		hash = (hash+sum)*0x9e3779b97f4a7c15 + uint64(t.y*tilesAcross+t.x)
	}
	return hash
}

// pattern returns the present cells, ships included, where the soup's own
// top-left cell is (0, 0).
func (a *arena) pattern() pattern.Pattern {
	var canvas pattern.Canvas
	draw := func(rows []uint64, x, y int) {
		for i, row := range rows {
			canvas.SetWord(int64(x-origin), int64(y+i-origin), row)
		}
	}
	for t := range a.visited.all() {
		draw(a.now.core(t)[:], t.x*tileSize-kernel.Halo, t.y*tileSize)
	}
	for i := range a.ships {
		x, y := a.ships[i].place(a.round)
		draw(a.ships[i].rows, x, y)
	}
	return canvas.Pattern()
}

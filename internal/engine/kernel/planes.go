package kernel

import (
	"runtime"
	"unsafe"

	"github.com/boundless-life/life/internal/rule"
)

// A rule with more than two states has a window for each plane. A generation steps a copy
// of the live plane as in a plain rule, which tells where the table gives life. The rule's
// family then decides each cell's next state from that and from the cell's own bits.

// states is what a Stepper needs for a rule that has several planes.
type states struct {
	rule rule.Rule
	// besideWall steps walls to the cells that they kill. It is nil except in History.
	besideWall *Stepper
	*planeWindows
}

// planeWindows has no pointers, and is aligned as a scratch is.
type planeWindows struct {
	planes          [rule.MaxPlanes]Window // of the tile that is being stepped
	killed, flipped Window
	last            lastMark
}

// lastMark is the highest mark of a Generations rule: a mask for each bit, repeated for every lane.
type lastMark [rule.MaxPlanes - 1][maxLanes]uint64

// phase is a birth/survival rule for the in-register routines.
type phase struct {
	masks
	// next is how many bytes further on the phase of the next generation lies. It is 0 unless the rule strobes.
	next int64
	_    [maxLanes - 1]uint64
}

// addStates turns s, which runs the table of r, into a Stepper for all its planes.
func (s *Stepper) addStates(r rule.Rule) {
	if s.scratch == nil {
		s.scratch = newScratch() // for the live cells
	}
	s.states = &states{rule: r, planeWindows: new(planeWindows)}
	if r.Family() == rule.History {
		neighbors := r.Neighbors()
		s.states.besideWall = s.set.stepper(rule.New(func(n int) bool { return n&neighbors != 0 }))
		return
	}
	mark := r.Bits(r.States()-1) >> 1
	for bit := range s.states.last {
		for lane := range maxLanes {
			s.states.last[bit][lane] = -uint64(mark >> bit & 1)
		}
	}
}

// alternateWith makes s, which runs the even phase of r, take turns with the odd one.
func (s *Stepper) alternateWith(odd *Stepper, r rule.Rule) {
	s.next, odd.next = odd, s
	s.stepFour, odd.stepFour = nil, nil // a phase may happen to be B3/S23
	if s.registers {
		s.rule, odd.rule = alternatingPhases(r)
	}
}

func alternatingPhases(r rule.Rule) (even, odd *phase) {
	const size = int64(unsafe.Sizeof(phase{}))
	pair := &[2]phase{{next: size}, {next: -size}}
	for i := range pair {
		birth, survival, _ := r.Phase(i == 1).Totalistic()
		pair[i].set(birth, survival)
	}
	return &pair[0], &pair[1]
}

// inPhase returns the Stepper that starts from an odd or an even generation.
func (s *Stepper) inPhase(odd bool) *Stepper {
	if odd && s.next != nil {
		return s.next
	}
	return s
}

func (s *states) clone() *states {
	clone := *s
	clone.planeWindows = &planeWindows{last: s.last}
	if s.besideWall != nil {
		clone.besideWall = s.besideWall.Clone()
	}
	return &clone
}

// StepPlanes is [Stepper.Window] for any rule. It advances a window for each of the
// rule's planes, from an odd or an even generation.
func (s *Stepper) StepPlanes(planes []Window, odd bool, generations int) {
	switch {
	case s.states == nil:
		s.inPhase(odd).Window(&planes[0], generations)
	case s.states.besideWall != nil:
		s.stepHistory((*[3]Window)(planes), generations)
	default:
		s.stepGenerations(planes, generations)
	}
}

// TilesOfPlanes is [Stepper.Tiles] for any rule, from an odd or an even generation. The
// pair of cores of each further plane lies pitch bytes after that of the plane before.
func (s *Stepper) TilesOfPlanes(tiles []*Around, pitch uintptr, from int, odd bool, generations int, changed []Neighbors) {
	if s.states == nil {
		s.inPhase(odd).Tiles(tiles, from, generations, changed)
		return
	}
	planes := s.states.planes[:s.states.rule.Planes()]
	offset := func(plane, which int) uintptr { return uintptr(plane)*pitch + uintptr(which)*coreBytes }
	for n, around := range tiles {
		for plane := range planes {
			s.set.gather(&planes[plane], around.firsts(), offset(plane, from))
			if n+1 < len(tiles) {
				prefetch(tiles[n+1], offset(plane, from), offset(plane, from^1))
			}
		}
		s.StepPlanes(planes, odd, generations)
		changed[n] = 0
		for plane := range planes {
			own := around.firsts()[Self]
			changed[n] |= s.scatter(&planes[plane], coreAfter(own, offset(plane, from^1)), coreAfter(own, offset(plane, from)))
		}
	}
}

// eachGeneration steps a copy of the live cells, and gives it to finish after each
// generation. finish may remove cells from it.
func (s *Stepper) eachGeneration(live *Window, generations int, finish func(lives *Window)) {
	lives := s.window()
	*lives = *live
	if s.registers {
		for range generations {
			s.Window(lives, 1)
			finish(lives)
		}
		return
	}
	s.count(generations)
	to, from := &s.other, &s.rows
	rows := s.set.duplicate(s.scratch) // all other rows are empty in both buffers
	for range generations {
		rows |= rows<<1 | rows>>1
		if rows != 0 {
			s.step(s.scratch, to, from, rows, 0)
			to[maxLanes+WindowSize] = 0 // the last vector may have reached beyond the window
		}
		finish((*Window)(to[maxLanes:]))
		to, from = from, to
	}
	runtime.KeepAlive(s) // and so its circuit
}

func (s *Stepper) stepGenerations(planes []Window, generations int) {
	s.eachGeneration(&planes[0], generations, func(lives *Window) {
		s.set.age(&planes[0], lives, len(planes)-1, &s.states.last)
	})
}

// ageGo finishes a generation of Generations. The first of the planes is followed by so
// many planes of marks. lives has the cells to which the table gives life, and
// becomes a copy of the new live plane.
func ageGo(planes, lives *Window, marks int, last *lastMark) {
	bits := unsafe.Slice(planes, 1+marks)[1:]
	for y, was := range planes {
		var dying, goesOn uint64 // the cells that have a mark, and those that do not have the last
		for i := range bits {
			dying |= bits[i][y]
			goesOn |= bits[i][y] ^ last[i][0]
		}
		carry := dying | was&^lives[y] // the cells whose marks count up
		lives[y] &^= dying
		planes[y] = lives[y]
		for i := range bits {
			bits[i][y], carry = (bits[i][y]^carry)&goesOn, bits[i][y]&carry
		}
	}
}

func (s *Stepper) stepHistory(planes *[3]Window, generations int) {
	killed := &s.states.killed
	var anyWall uint64
	for y := range killed {
		killed[y] = planes[1][y] & planes[2][y]
		anyWall |= killed[y]
	}
	if anyWall != 0 {
		s.states.besideWall.Window(killed, 1)
	} else if s.registers && generations > 2 {
		// Without walls the marks do not affect the live cells. A cell's mark then depends only on
		// whether it has ever been in the other state and on how it ends, so two updates stand for all.
		lives := s.window()
		*lives = planes[0]
		flipsInRegisters(lives, &s.states.flipped, generations, s.rule)
		s.set.remember(planes, &s.states.flipped, killed)
		s.set.remember(planes, lives, killed)
		return
	}
	s.eachGeneration(&planes[0], generations, func(lives *Window) { s.set.remember(planes, lives, killed) })
}

// rememberGo is [ageGo] for History. killed has the cells beside a wall.
func rememberGo(planes *[3]Window, lives, killed *Window) {
	for y, was := range &planes[0] {
		low, high := planes[1][y], planes[2][y]
		wall := low & high
		marked := high | was&low // the states from 3 up
		five := was & high
		now := lives[y] &^ (wall | was&killed[y])
		lives[y] = now
		planes[0][y] = now
		planes[1][y] = choose(now, was^low, marked) ^ five
		planes[2][y] = choose(now, marked, five)
	}
}

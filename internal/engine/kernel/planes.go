package kernel

import (
	"unsafe"

	"github.com/boundless-life/life/internal/rule"
)

// A rule that is not plain has a window for each plane. A generation steps the live
// plane as in a plain rule, which tells where the table gives life. The rule's family
// then decides each cell's next state from that and from the cell's own bits.

// states is what a Stepper needs for a rule that is not plain.
type states struct {
	rule rule.Rule
	// odd steps the odd generations of a rule that strobes, and is otherwise nil.
	odd *Stepper
	// besideWall steps walls to the cells that they kill. It is nil except in History.
	besideWall *Stepper

	lives, killed Window
	planes        [rule.MaxPlanes]Window // of a tile
}

func (set *instructionSet) states(r rule.Rule) *states {
	s := &states{rule: r}
	if r.Strobes() {
		s.odd = set.stepper(r.Phase(true))
	}
	if r.Family() == rule.History {
		neighbors := r.Neighbors()
		s.besideWall = set.stepper(rule.New(func(n int) bool { return n&neighbors != 0 }))
	}
	return s
}

func (s *states) clone() *states {
	clone := *s
	if s.odd != nil {
		clone.odd = s.odd.Clone()
	}
	if s.besideWall != nil {
		clone.besideWall = s.besideWall.Clone()
	}
	return &clone
}

// StepPlanes is [Stepper.Window] for any rule. It advances a window for each of the
// rule's planes, from an odd or an even generation.
func (s *Stepper) StepPlanes(planes []Window, odd bool, generations int) {
	switch {
	case len(planes) == 1:
		s.stepPhases(&planes[0], odd, generations)
	case s.states.rule.Family() == rule.History:
		s.stepHistory((*[3]Window)(planes), generations)
	default:
		s.stepGenerations(planes, generations)
	}
}

// TilesOfPlanes is [Stepper.Tiles] for any rule, from an odd or an even generation. The
// pair of cores of each further plane lies pitch bytes after that of the plane before.
func (s *Stepper) TilesOfPlanes(tiles []*Around, pitch uintptr, from int, odd bool, generations int, changed []Neighbors) {
	if s.states == nil {
		s.Tiles(tiles, from, generations, changed)
		return
	}
	planes := s.states.planes[:s.states.rule.Planes()]
	for n, around := range tiles {
		for i := range planes {
			around.plane(i, pitch).Cores(&s.around, from)
			gatherInto(&planes[i], &s.around)
		}
		s.StepPlanes(planes, odd, generations)
		changed[n] = 0
		for i := range planes {
			pair := around.plane(i, pitch)[Self]
			for y := range CoreSize {
				pair[from^1][y] = planes[i][Halo+y] & CoreMask
			}
			changed[n] |= Changed(&pair[from], &pair[from^1])
		}
	}
}

func (a Around) plane(i int, pitch uintptr) *Around {
	for j, pair := range a {
		a[j] = (*[2]Core)(unsafe.Add(unsafe.Pointer(pair), uintptr(i)*pitch))
	}
	return &a
}

// stepPhases steps a rule with two states.
func (s *Stepper) stepPhases(w *Window, odd bool, generations int) {
	if s.states == nil || s.states.odd == nil {
		s.Window(w, generations)
		return
	}
	for range generations {
		if odd {
			s.states.odd.Window(w, 1)
		} else {
			s.Window(w, 1)
		}
		odd = !odd
	}
}

func (s *Stepper) stepGenerations(planes []Window, generations int) {
	live, marks, lives := &planes[0], planes[1:], &s.states.lives
	// A mark that counts up to this number wraps to 0.
	end := uint(s.states.rule.States() - 1)
	for range generations {
		*lives = *live
		s.Window(lives, 1)
		for y := range live {
			var dying uint64
			for i := range marks {
				dying |= marks[i][y]
			}
			carry := dying | live[y]&^lives[y]
			live[y] = lives[y] &^ dying
			var goesOn uint64 // the cells whose new mark is not the end
			for i := range marks {
				marks[i][y], carry = marks[i][y]^carry, marks[i][y]&carry
				goesOn |= marks[i][y] ^ -uint64(end>>i&1)
			}
			for i := range marks {
				marks[i][y] &= goesOn
			}
		}
	}
}

func (s *Stepper) stepHistory(planes *[3]Window, generations int) {
	live, low, high := &planes[0], &planes[1], &planes[2]
	lives, killed := &s.states.lives, &s.states.killed
	for y := range killed {
		killed[y] = low[y] & high[y]
	}
	s.states.besideWall.Window(killed, 1)
	for range generations {
		*lives = *live
		s.Window(lives, 1)
		for y, was := range live {
			wall := low[y] & high[y]
			now := lives[y] &^ (wall | was&killed[y])
			marked := high[y] | was&low[y] // the states from 3 up
			five := was & high[y]
			live[y] = now
			low[y] = choose(now, (was|low[y])&^marked|wall, marked&^five)
			high[y] = choose(now, marked, five)
		}
	}
}

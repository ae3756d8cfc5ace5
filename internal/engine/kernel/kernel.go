// Package kernel steps one 64×64 window of cells, on the CPU's vector unit
// where it has one.
//
// A window is 64 rows of 64 bits, bit x of row y being cell (x, y). The cells
// beyond the window are unknown, so each generation makes one more ring at its edge
// invalid. What stays valid gives the two shapes that the engines use:
//
//	Tile: 48×48 core, up to 8 generations     Leaf: 32×32 center, up to 16
//
// There are four ways to compute a generation, and the rule picks among them:
//
//	life        B3/S23, as a fixed network of gates
//	totalistic  other birth/survival rules: count, then select by the count
//	table       any rule: look each neighborhood up (table.go)
//	circuit     gates compiled for the rule, which replace the last two in a long run (circuit.go)
//
// The first three are written in Go (portable.go) and generated for AVX-512, AVX2 and NEON
// (_gen). The circuit is for x86 alone.
// These routines read and write the window in memory, one generation in
// each call, and skip the rows that cannot change. Two kernels also have routines that
// make many generations in a call, and step every row that is needed. AVX2 has one
// for life, with four crowded windows in the lanes (batch.go). AVX-512 has them for the first
// two ways, with one window in eight registers or with eight tiles in the lanes (tile.go).
package kernel

//go:generate go run -C _gen . ..

import (
	"cmp"
	"math/bits"
	"runtime"

	"github.com/boundless-life/life/internal/rule"
)

const (
	// WindowSize is the side of a window.
	WindowSize = 64
	// Halo is the width of the ring around a tile's core, and so the most
	// generations that Tile can make.
	Halo = 8
	// CoreSize is the side of a tile's core.
	CoreSize = WindowSize - 2*Halo
	// CoreMask has the bits of a row that belong to the core.
	CoreMask = (1<<CoreSize - 1) << Halo
	// LeafGenerations is the most generations that Leaf can make.
	LeafGenerations = 16

	leafSize = WindowSize - 2*LeafGenerations
)

type (
	// Window is 64×64 cells.
	Window = [WindowSize]uint64
	// Core is the 48×48 cells of a tile, in the bits that they have in its
	// window. The other bits are 0.
	Core = [CoreSize]uint64
	// Leaf is 32×32 cells.
	Leaf = [leafSize]uint32
)

// Stepper runs one rule. It holds scratch memory, so each goroutine needs its own.
type Stepper struct {
	set       *instructionSet
	registers bool   // the in-register routines apply, and need no scratch
	rule      *phase // the rule for those routines, or nil for B3/S23
	step      generation
	stepFour  inLanes // the set's lifeInLanes if it applies, or nil
	// next steps the generation after this one's. It is nil unless the rule strobes.
	next *Stepper
	*scratch
	compiler
	// Tiles and Leaves step several windows at once, in one of these. They are made when first needed.
	batch   *batch
	inLanes *laneWindows

	around [9]*Core
	diff   diff
	states *states // nil if the rule has two states
}

// New returns a Stepper for r. It fails only if LIFE_KERNEL names a kernel that this
// CPU cannot run. Only the methods in planes.go run a rule that is not plain.
func New(r rule.Rule) (*Stepper, error) {
	set, err := chosen()
	if err != nil {
		return nil, err
	}
	return set.stepper(r), nil
}

func (set *instructionSet) stepper(r rule.Rule) *Stepper {
	if !r.Plain() {
		even := set.stepper(r.Phase(false))
		switch {
		case r.Strobes():
			even.alternateWith(set.stepper(r.Phase(true)), r)
		case r.Planes() > 1:
			even.addStates(r)
		}
		return even
	}
	birth, survival, totalistic := r.Totalistic()
	s := &Stepper{set: set, registers: totalistic && set.registers}
	if !s.registers {
		s.scratch = newScratch()
	}
	switch {
	case r.IsLife():
		s.step, s.stepFour = set.life, set.lifeInLanes
	case s.registers:
		s.rule = new(phase)
		s.rule.set(birth, survival)
	case totalistic:
		s.step = set.totalistic
		s.masks.set(birth, survival)
		s.polynomial.set(birth, survival)
		s.countPolynomial.set(&s.polynomial)
	default:
		s.step = set.table
		s.setTables(r)
	}
	if set.circuit != nil && !s.registers && !r.IsLife() {
		s.compiler = compiler{table: r, wait: circuitAfter}
	}
	return s
}

// Clone returns a Stepper for the same rule, for another goroutine.
func (s *Stepper) Clone() *Stepper {
	clone := s.cloneOnePhase()
	if s.next != nil {
		clone.next = s.next.cloneOnePhase()
		clone.next.next = clone
	}
	return clone
}

func (s *Stepper) cloneOnePhase() *Stepper {
	clone := *s
	clone.batch, clone.inLanes = nil, nil
	if s.scratch != nil {
		clone.scratch = s.clone()
	}
	if s.states != nil {
		clone.states = s.states.clone()
	}
	return &clone
}

// Window advances w in place, as if all cells beyond its edge stayed dead.
func (s *Stepper) Window(w *Window, generations int) {
	if s.registers {
		windowInRegisters(w, generations, s.rule)
		return
	}
	*s.window() = *w
	s.advance(generations, 0, s.scratch)
	*w = *s.window()
}

// Windows is [Stepper.Window] for each window of from, which is quicker. The results go
// to the same places in to, which may be from.
func (s *Stepper) Windows(to, from []Window, generations int) {
	if s.registers {
		for i := range from {
			to[i] = from[i]
			s.Window(&to[i], generations)
		}
		return
	}
	load := func(i int, w *scratch) { *w.window() = from[i] }
	s.advanceMany(len(from), generations, 0, load, func(i int, w *scratch) { to[i] = *w.window() })
}

// Join sets w to the square that four leaves make.
func (s *Stepper) Join(w *Window, nw, ne, sw, se *Leaf) { s.set.join(w, nw, ne, sw, se) }

// Leaf sets out to the center of the square that four leaves make, 0 to
// LeafGenerations generations later. out may be one of them.
func (s *Stepper) Leaf(out, nw, ne, sw, se *Leaf, generations int) {
	if s.registers {
		leafInRegisters(out, nw, ne, sw, se, generations, s.rule)
		return
	}
	s.set.join(s.window(), nw, ne, sw, se)
	s.advance(generations, LeafGenerations, s.scratch)
	s.set.cut(out, s.window())
}

// Leaves is [Stepper.Leaf] for each leaf of out, which is quicker. It asks four for
// the leaves of each square in turn. None of those may be in out.
func (s *Stepper) Leaves(out []Leaf, generations int, four func(i int) (nw, ne, sw, se *Leaf)) {
	if s.registers {
		for i := range out {
			nw, ne, sw, se := four(i)
			leafInRegisters(&out[i], nw, ne, sw, se, generations, s.rule)
		}
		return
	}
	load := func(i int, w *scratch) {
		nw, ne, sw, se := four(i)
		s.set.join(w.window(), nw, ne, sw, se)
	}
	s.advanceMany(len(out), generations, LeafGenerations, load, func(i int, w *scratch) { s.set.cut(&out[i], w.window()) })
}

// fewRows is too few to be worth skipping. Anything from 4 to 16 does as well on soups.
const fewRows = 8

// advance steps the windows of some scratches. Afterwards, a ring of margin cells at the
// edge of each is invalid.
//
// The generations alternate between two buffers, so each overwrites the one before last.
// A row is stepped only if it or a row beside it differs from two generations earlier.
// Any other row would come out as the buffer already has it. So still lifes and blinkers
// cost nothing after the second generation.
func (s *Stepper) advance(generations, margin int, windows ...*scratch) {
	s.count(generations * len(windows))
	var anyChanged uint64
	for _, w := range windows {
		w.changed = s.set.duplicate(w) // an empty row among empty rows stays empty
		anyChanged |= w.changed
	}
	stepper := s
	for left := generations - 1; left >= 0 && anyChanged != 0; left-- {
		// needed is the rows, and also the columns, that can still affect a valid cell.
		unneeded := uint(max(margin-left, 0))
		needed := ^uint64(0) << (2 * unneeded % 64) >> (unneeded % 64)
		anyChanged = 0
		for _, w := range windows {
			rows := (w.changed | w.changed<<1 | w.changed>>1) & needed
			if rows == 0 {
				continue
			}
			to, from := &w.rows, &w.other
			if left%2 != 0 {
				to, from = from, to
			}
			// After two generations the rows to step are those in real motion. If
			// nearly all are, finding which have changed costs more than it saves.
			chaotic := generations-left > 2 && bits.OnesCount64(needed&^rows) < fewRows
			// The first generation is compared with its start, which tells nothing if the next has another table.
			if chaotic || left == 0 || s.next != nil && left == generations-1 {
				stepper.step(stepper.scratch, to, from, rows, 0)
				w.changed = rows
			} else {
				w.changed = stepper.step(stepper.scratch, to, from, rows, needed) & needed
			}
			to[maxLanes+WindowSize] = 0 // the last vector may have reached beyond the window
			anyChanged |= rows
		}
		stepper = cmp.Or(stepper.next, s)
	}
	runtime.KeepAlive(s) // and so its circuit
}

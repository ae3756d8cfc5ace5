package kernel

import (
	"math"

	"github.com/boundless-life/life/internal/rule"
)

// Most isotropic rules are a birth/survival rule with a few exceptions. The circuit counts
// the neighbors in bit planes, gives each count its usual outcome, and then flips the outcome
// of the cells whose neighbors have an exceptional shape. The assembly has gates for every
// count and shape, and skips those that the rule does not use. So the fewer exceptions a rule
// has, the more the circuit gains on the table, whose cost is the same for all rules.

// circuit is a rule as the assembly reads it.
type circuit struct {
	// ignored has bit 0 if NE and SW are no neighbors, and bit 1 if NW and SE are none.
	ignored uint64
	// The counts 0 and 8 are the two shapes of entry 0, which spares the count a fourth bit.
	counts [8]ofCount
}

type ofCount struct {
	used  uint64 // bit i if shape i is an exception, and anyLives if any cell of this count can be live next
	usual outcome
	flips [maxShapes]outcome
}

const (
	maxShapes = 13
	anyShape  = 1<<maxShapes - 1
	anyLives  = 1 << maxShapes
)

// outcome is a bit for a cell in either state. Each word is all ones or all zeros.
type outcome struct{ ifDead, toggleIfLive uint64 }

// stateSet has bit 0 for a dead cell and bit 1 for a live one.
type stateSet uint64

// impossible stands for the states of a shape that needs cells which are no neighbors.
const impossible stateSet = 4

func (s stateSet) outcome() outcome { return outcome{-uint64(s & 1), -uint64((s ^ s>>1) & 1)} }

// shape is an arrangement of live neighbors with all its turns and flips. The generator lists them.
type shape struct {
	gates         int // of the formula that recognizes it
	neighborhoods []int
}

// The gates that the circuit spends on each count that it uses, and on each shape beyond its formula.
const (
	countGates = 6
	shapeGates = 4
)

// set makes c the rule, and returns the gates that are needed after counting. No number
// of gates is enough if two neighborhoods of one shape have different outcomes.
func (c *circuit) set(r rule.Rule) (gates int) {
	neighbors := r.Neighbors()
	for i, corner := range [2]int{rule.NE, rule.NW} {
		if neighbors&corner == 0 {
			c.ignored |= 1 << i
		}
	}
	for count := range c.counts {
		var living [maxShapes]stateSet
		for i, s := range shapes[count] {
			states, agree := s.living(r, neighbors)
			if !agree {
				return math.MaxInt
			}
			living[i] = states
		}
		fewest := math.MaxInt
		for usual := range impossible {
			candidate, needed := withUsual(usual, shapes[count], &living)
			if needed < fewest {
				c.counts[count], fewest = candidate, needed
			}
		}
		gates += fewest
	}
	return gates
}

// living returns the states in which a cell with this shape is live next. It fails if the
// shape's neighborhoods disagree.
func (s shape) living(r rule.Rule, neighbors int) (living stateSet, ok bool) {
	living = impossible
	for _, n := range s.neighborhoods {
		if n&^neighbors != 0 {
			continue
		}
		var these stateSet
		for state, center := range [2]int{0, rule.Center} {
			if r.Next(n | center) {
				these |= 1 << state
			}
		}
		if living != impossible && living != these {
			return 0, false
		}
		living = these
	}
	return living, true
}

// withUsual describes one count, given the states that usually live and those that live in each shape.
func withUsual(usual stateSet, shapes []shape, living *[maxShapes]stateSet) (c ofCount, gates int) {
	c.usual = usual.outcome()
	for i, s := range shapes {
		if living[i] != usual && living[i] != impossible {
			c.used |= 1 << i
			c.flips[i] = (living[i] ^ usual).outcome()
			gates += shapeGates + s.gates
		}
	}
	if usual != 0 || c.used != 0 {
		c.used |= anyLives
		gates += countGates
	}
	return c, gates
}

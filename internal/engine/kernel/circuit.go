package kernel

import (
	"github.com/boundless-life/life/internal/engine/circuit"
	"github.com/boundless-life/life/internal/rule"
)

// circuitAfter is how many generations of windows a Stepper makes before it compiles its rule.
// By then a circuit would have saved about the half millisecond that compiling takes.
const circuitAfter = 6000

// compiler puts a circuit in the place of the method that a Stepper began with, once that is worth its cost.
type compiler struct {
	table rule.Rule
	wait  int // the generations of windows until then, or 0 if nothing is to be compiled
	// code keeps the memory that the scratch's entry points at from being given back.
	code *circuit.Code
}

// count records that so many generations of windows are about to be made. In a rule that
// strobes they count for both phases.
func (s *Stepper) count(generations int) {
	s.compileIfDue(generations)
	if s.next != nil {
		s.next.compileIfDue(generations)
	}
}

func (s *Stepper) compileIfDue(generations int) {
	if s.wait == 0 {
		return
	}
	if s.wait -= generations; s.wait <= 0 {
		s.compile()
	}
}

func (s *Stepper) compile() {
	s.wait = 0
	if s.code = circuit.Compile(s.table); s.code != nil {
		s.step, s.entry = s.set.circuit, s.code.Entry()
	}
}

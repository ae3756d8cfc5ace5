package format

import (
	"errors"
	"fmt"

	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// The states of a file's cells become those of the pattern, and a state that the pattern's rule
// lacks is an error. The exceptions are the files whose states only mark the cells of a two-state
// rule. These give their live cells and a warning:
//
//   - a Super file
//   - a History file that is read in a rule of another family
//   - a History file without walls, unless ReadOptions has a Rule or KeepMarks

const droppedMarks = "the History or Super marks are dropped: only the live cells are kept"

// setRule takes the file's own rule, which was on the given line. A bad rule is
// no error if [ReadOptions.Rule] replaces it.
func (r *reader) setRule(text string, line int) error {
	if r.hasMarks {
		return atLine(line, errors.New("the rule must come before the cells, since it says what their states mean"))
	}
	own, states, err := rule.ParseStates(text)
	r.hasRule = true
	r.rule, r.states = own, states
	if err != nil && r.ruleOverride == nil {
		return atLine(line, err)
	}
	return nil
}

// patternRule returns the rule that the cells are read in.
func (r *reader) patternRule() *rule.Rule {
	if r.ruleOverride != nil {
		return r.ruleOverride
	}
	return &r.rule
}

// hasStates reports whether a cell may have a state above 1.
func (r *reader) hasStates() bool {
	return r.states > rule.PlainStates || r.patternRule().Family() != rule.TwoStates
}

// stateBits returns the bits that the pattern stores for a cell of the file, as [rule.Rule.Bits] does.
func (r *reader) stateBits(state int) (uint, error) {
	if state < rule.PlainStates {
		return uint(state), nil
	}
	target := r.patternRule()
	isOtherFamily := target.Family() != r.rule.Family()
	switch {
	case r.rule.Family() == rule.Generations && isOtherFamily:
		return 0, fmt.Errorf("a cell has state %d of the Generations rule %v, which the rule %v lacks", state, r.rule, target)
	case r.rule.Family() == rule.History && isOtherFamily, r.rule.Family() == rule.TwoStates && r.states > rule.PlainStates:
		return r.dropMark(state)
	case target.Family() == rule.TwoStates:
		return 0, fmt.Errorf("a cell has state %d, but the rule has two states", state)
	}
	r.hasMarks = true
	r.hasWalls = r.hasWalls || target.Family() == rule.History && state == rule.Wall
	return target.Bits(state), target.CheckState(state)
}

// dropMark returns the live bit of a History or Super state, in which the odd states are live.
func (r *reader) dropMark(state int) (uint, error) {
	if state >= r.states {
		return 0, fmt.Errorf("a cell has state %d, but the rule has %d states", state, r.states)
	}
	if state == rule.Wall {
		return 0, fmt.Errorf("%w: state 6 of History and Super rules is a boundary that kills its neighbors, "+
			"so the file cannot be run in a rule that lacks it", rule.ErrUnsupported)
	}
	r.warn(droppedMarks)
	return uint(state % 2), nil
}

// runState adds n cells in one of the file's states, and moves the cursor past them.
func (r *reader) runState(n int64, state int) error {
	stored, err := r.stateBits(state)
	if err != nil {
		return err
	}
	return r.runBits(n, stored)
}

// withStates returns the pattern that the planes make, in the rule that the file is read in.
// Only at the end of a History file is it known whether it has walls, and so needs its marks.
func (r *reader) withStates(planes []pattern.Pattern) pattern.Pattern {
	target := *r.patternRule()
	p := pattern.Pattern{}.WithRule(target).WithPlanes(planes...)
	if target.Family() != rule.History || r.ruleOverride != nil || r.keepMarks || r.hasWalls {
		return p
	}
	if p.Planes() > 1 {
		r.warn(fmt.Sprintf("%s; to keep the marks, read the file in the rule %v", droppedMarks, target))
	}
	return p.WithRule(target.Base())
}

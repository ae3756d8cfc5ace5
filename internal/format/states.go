package format

import (
	"fmt"

	"github.com/boundless-life/life/internal/rule"
)

// setRule takes the file's own rule, which was on the given line. A bad rule is
// no error if [ReadOptions.Rule] replaces it.
func (r *reader) setRule(text string, line int) (err error) {
	r.hasRule = true
	r.rule, r.states, err = rule.ParseStates(text)
	if r.rule.Family() == rule.History {
		r.rule = r.rule.Base()
	}
	if err == nil && !r.rule.Plain() {
		err = fmt.Errorf("%w %q: Generations and B0 rules are not read yet", rule.ErrUnsupported, text)
	}
	if err != nil && r.ruleOverride == nil {
		return atLine(line, err)
	}
	return nil
}

// alive reports whether a cell in the given state lives. In History and Super
// rules the odd states are live, and the rest of the number only marks the cell.
func (r *reader) alive(state int) (bool, error) {
	const boundary = 6
	switch {
	case state < rule.PlainStates:
	case r.states == rule.PlainStates:
		return false, fmt.Errorf("a cell has state %d, but the rule has two states", state)
	case state >= r.states:
		return false, fmt.Errorf("a cell has state %d, but the rule has %d states", state, r.states)
	case state == boundary:
		return false, fmt.Errorf("%w: state 6 of History and Super rules is a boundary that kills its neighbors, "+
			"so the file cannot be run with two states", rule.ErrUnsupported)
	default:
		r.droppedMarks = true
	}
	return state%2 == 1, nil
}

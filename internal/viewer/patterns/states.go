package patterns

import (
	"fmt"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// State is [life.Pattern.State] for coordinates of any size.
func State(p life.Pattern, x, y *big.Int) int {
	return tree(p).Move(geom.Neg(x), geom.Neg(y)).State(0, 0)
}

// Paint returns p with the live cells of stroke in a state, which p's rule must have. State 0 erases them.
func Paint(p, stroke life.Pattern, state int) life.Pattern {
	r := tree(p).Rule()
	planes := make([]pattern.Pattern, r.Planes())
	for i := range planes {
		op := pattern.Difference
		if r.Bits(state)>>i&1 != 0 {
			op = pattern.Union
		}
		planes[i] = tree(p).Plane(i).Combine(op, tree(stroke).Plane(0))
	}
	return life.Pattern(tree(p).WithPlanes(planes...))
}

// Overlay returns p with a piece on it. Where both have a cell, the piece's state
// wins, except that a dead cell never replaces a live one.
func Overlay(p, piece life.Pattern) life.Pattern {
	return life.Pattern(tree(p).WithCells(tree(piece.WithRule(p.Rule()).Union(p))))
}

// StateName says what a state of r means.
func StateName(r life.Rule, state int) string {
	if IsHistory(r) {
		return [...]string{"Dead", "Alive", "Dead, has lived", "Marked, alive", "Marked, dead", "Alive from the start", "Wall"}[state]
	}
	if state < 2 {
		return [...]string{"Dead", "Alive"}[state]
	}
	return fmt.Sprintf("Dying, state %d", state)
}

// IsHistory reports whether r is a History rule.
func IsHistory(r life.Rule) bool { return rule.Rule(r).Family() == rule.History }

// ToggleHistory returns the History rule of a two-state rule, or the two-state rule
// of a History rule. It reports false for Generations and B0, which have neither.
func ToggleHistory(r life.Rule) (life.Rule, bool) {
	if IsHistory(r) {
		return life.Rule(rule.Rule(r).Base()), true
	}
	history, ok := rule.Rule(r).WithHistory()
	return life.Rule(history), ok
}

// Adopt returns p, ready to take a piece. If the piece has the marks of a History
// rule, and p's rule has a History rule, p changes to that. Its cells evolve as before.
func Adopt(p, piece life.Pattern) life.Pattern {
	history, ok := tree(p).Rule().WithHistory()
	if ok && IsHistory(piece.Rule()) && tree(piece).Planes() > 1 {
		return p.WithRule(life.Rule(history))
	}
	return p
}

// Mismatch returns a warning if a piece will not evolve in p as it would by itself, and otherwise "".
func Mismatch(p, piece life.Pattern) string {
	withoutHistory := func(r rule.Rule) rule.Rule {
		if r.Family() == rule.History {
			return r.Base()
		}
		return r
	}
	ours, theirs := tree(p).Rule().OnPlane(), tree(piece).Rule().OnPlane()
	switch {
	case withoutHistory(ours) != withoutHistory(theirs):
		warning := fmt.Sprintf("these cells are meant for the rule %v, and here they run in %v", theirs, ours)
		if !piece.WithRule(p.Rule()).Equal(piece) {
			warning += ", without the states that it lacks"
		}
		return warning
	case liveBackground(tree(p)) != liveBackground(tree(piece)):
		return "the background of this rule alternates, and these cells are meant for the other one; undo, step once and paste again"
	}
	return ""
}

// liveBackground reports whether p's rule has B0, and empty space is alive in p's generation.
func liveBackground(p pattern.Pattern) bool {
	r := p.Rule()
	return r.Next(0) && (!r.Strobes() || p.Generation().Bit(0) == 1)
}

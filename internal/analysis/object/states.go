package object

import (
	"fmt"

	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Unmarked returns p without the marks of a History rule, which only record the past. The result
// is in the base rule, unless p has walls, which it keeps. A pattern in any other rule stays as it is.
func Unmarked(p pattern.Pattern) pattern.Pattern {
	r := p.Rule()
	if r.Family() != rule.History {
		return p
	}
	walls := Walls(p)
	if walls.Empty() {
		return p.WithRule(r.Base())
	}
	return p.WithPlanes(p.Plane(0), walls, walls)
}

// Walls returns the walls of a pattern in a History rule as live cells. They alone have both bits of the mark.
func Walls(p pattern.Pattern) pattern.Pattern {
	return p.Plane(1).Combine(pattern.Intersection, p.Plane(2))
}

// Plain is [Unmarked] for work that divides a pattern into objects or follows them, as an
// [Analyzer] does. It fails with [rule.ErrUnsupported] unless the result has a plain rule.
func Plain(p pattern.Pattern) (pattern.Pattern, error) {
	p = Unmarked(p)
	r := p.Rule()
	var obstacle string
	switch {
	case r.Plain():
		return p, nil
	case r.Family() == rule.History:
		obstacle = "History with walls (state 6)"
	case r.Family() == rule.Generations:
		obstacle = "Generations"
	default:
		obstacle = "B0"
	}
	return p, fmt.Errorf("%w %v: objects and apgcodes are not available for %s", rule.ErrUnsupported, r, obstacle)
}

package life

import "github.com/boundless-life/life/internal/rule"

// Rule says which cells are born and which survive, and whether the grid is
// bounded. Rules compare with ==. The zero Rule is Conway's, B3/S23, on the plane.
type Rule rule.Rule

// ParseRule reads a rule in any of the usual spellings: "B36/S23", "23/36",
// "HighLife", "B3/S2-i34q", "B2/S34H", a MAP string, a Generations rule such as
// "345/2/4" or "Brian's Brain", a History rule such as "LifeHistory", and any of these with a
// bounded grid, as in "B3/S23:T100,80". Larger than Life, rule tables, and B0 in a rule with
// more than two states give [ErrUnsupportedRule].
func ParseRule(text string) (Rule, error) {
	r, err := rule.Parse(text)
	return Rule(r), err
}

// GridSize returns the width and the height of r's bounded grid. Each is 0 along
// an axis that has no end, so both are 0 on the plane.
func (r Rule) GridSize() (width, height int64) {
	grid := rule.Rule(r).Grid()
	return grid.Width, grid.Height
}

// GridRect returns the cells of r's bounded grid, whose top-left cell is (-width/2, -height/2).
// ok is false if the grid has no end along some axis.
func (r Rule) GridRect() (_ Rect, ok bool) {
	if width, height := r.GridSize(); width == 0 || height == 0 {
		return Rect{}, false
	}
	return Rect(Pattern{}.WithRule(r).tree().GridRect()), true
}

// OnPlane returns r without its bounded grid.
func (r Rule) OnPlane() Rule { return Rule(rule.Rule(r).OnPlane()) }

// String returns the canonical spelling.
func (r Rule) String() string { return rule.Rule(r).String() }

// MarshalText returns the canonical spelling, so that a Rule is a string in JSON.
func (r Rule) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText sets r to what [ParseRule] reads. After an error r is unchanged.
func (r *Rule) UnmarshalText(text []byte) error {
	parsed, err := ParseRule(string(text))
	if err == nil {
		*r = parsed
	}
	return err
}

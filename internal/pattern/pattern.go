package pattern

import (
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/rule"
)

// Pattern is a set of live cells with its rule, generation, name and comments. If the
// rule has more than two states, the cells may also have marks (states.go).
// The zero Pattern is empty, in B3/S23, at generation 0.
type Pattern struct {
	root       *Node
	x, y       *big.Int // the root's top-left cell; in every big.Int here, nil means 0
	marks      []plane  // a plane for each bit of the marks, the last of which is not empty
	generation *big.Int
	rule       rule.Rule
	name       string
	comments   []string
}

// New returns the pattern whose tree is root, with its top-left cell at (x, y).
func New(root *Node, x, y *big.Int) Pattern { return Pattern{root: root, x: x, y: y} }

// Tree returns the root, nil when nothing lives, and its top-left cell.
func (p Pattern) Tree() (root *Node, x, y *big.Int) {
	return p.root, geom.OrZero(p.x), geom.OrZero(p.y)
}

// Empty reports whether every cell is in state 0.
func (p Pattern) Empty() bool { return p.root == nil && p.marks == nil }

// Population returns the number of live cells, as a new integer.
func (p Pattern) Population() *big.Int {
	return p.root.population()
}

// Mass returns the population as [Node.Mass] does, at no cost.
func (p Pattern) Mass() float64 {
	if p.root == nil {
		return 0
	}
	return p.root.Mass
}

// Leaves returns how many leaves all the planes have, as [Node.Leaves] counts them.
func (p Pattern) Leaves() (leaves float64) {
	for i := range p.Planes() {
		if root := p.Plane(i).root; root != nil {
			leaves += root.Leaves
		}
	}
	return leaves
}

// Rule returns the rule.
func (p Pattern) Rule() rule.Rule { return p.rule }

// Generation returns the generation.
func (p Pattern) Generation() *big.Int { return geom.OrZero(p.generation) }

// Name returns the name, or "".
func (p Pattern) Name() string { return p.name }

// Comments returns the comments, a line each.
func (p Pattern) Comments() []string { return p.comments }

// WithCells returns p with the cells of q in place of its own, and with those of
// q's marks that p's rule has.
func (p Pattern) WithCells(q Pattern) Pattern {
	p.marks = q.marksIn(p.rule)
	return p.withTree(q.root, q.x, q.y)
}

func (p Pattern) withTree(root *Node, x, y *big.Int) Pattern {
	p.root, p.x, p.y = root, x, y
	return p
}

// WithRule returns p in another rule. The live cells stay, and so do the other states
// if the rule is of the same family and has them. See [Pattern.CheckGrid].
func (p Pattern) WithRule(r rule.Rule) Pattern {
	p.marks = p.marksIn(r)
	p.rule = r
	return p
}

// WithGeneration returns the same cells, counted as another generation.
func (p Pattern) WithGeneration(generation *big.Int) Pattern {
	p.generation = generation
	return p
}

// WithName returns p under another name.
func (p Pattern) WithName(name string) Pattern {
	p.name = name
	return p
}

// WithComments returns p with other comments.
func (p Pattern) WithComments(comments []string) Pattern {
	p.comments = comments
	return p
}

// Move returns p moved right by dx and down by dy.
func (p Pattern) Move(dx, dy *big.Int) Pattern {
	if p.marks != nil {
		return p.mapPlanes(func(q Pattern) Pattern { return q.Move(dx, dy) })
	}
	return p.withTree(p.root, geom.Add(p.x, dx), geom.Add(p.y, dy))
}

// AtOrigin returns p moved so that its [Pattern.StateBounds] start at (0, 0).
func (p Pattern) AtOrigin() Pattern {
	box := p.StateBounds()
	return p.Move(geom.Neg(box.X), geom.Neg(box.Y))
}

// Centered returns p moved so that its [Pattern.StateBounds], of w×h, start at
// (-w/2, -h/2), as a bounded grid does.
func (p Pattern) Centered() Pattern {
	x, y := p.StateBounds().Center()
	return p.Move(geom.Neg(x), geom.Neg(y))
}

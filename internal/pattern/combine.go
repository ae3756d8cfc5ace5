package pattern

// Op is a way to combine two sets of cells.
type Op int

// The combinations.
const (
	Union Op = iota
	Intersection
	Difference
	Xor
)

func (op Op) apply(a, b uint32) uint32 {
	switch op {
	case Union:
		return a | b
	case Intersection:
		return a & b
	case Difference:
		return a &^ b
	default:
		return a ^ b
	}
}

// Combine returns p with its cells combined with those of q. The operation applies once to
// the live cells, and once to the dead cells that have marks. A live cell wins over a dead
// one, and otherwise p's state wins over q's.
func (p Pattern) Combine(op Op, q Pattern) Pattern { return (*Meter)(nil).Combine(p, op, q) }

// Combine is [Pattern.Combine] within m's limits.
func (m *Meter) Combine(p Pattern, op Op, q Pattern) Pattern {
	if p.marks != nil || q.marks != nil {
		return m.combineStates(p, op, q.WithRule(p.rule))
	}
	if p.root == nil || q.root == nil {
		if p.root == nil {
			p.x, p.y = q.x, q.y
		}
		return p.withTree((&combiner{op: op}).combine(p.root, q.root), p.x, p.y)
	}
	x, y, level := p.Cover(q.Bounds())
	if !m.descend(level) {
		return p
	}
	c := combiner{meter: m, op: op, done: map[[2]*Node]*Node{}}
	return p.withTree(c.combine(p.square(m, x, y, level), q.square(m, x, y, level)), x, y)
}

func (m *Meter) combineStates(p Pattern, op Op, q Pattern) Pattern {
	deadP := m.Combine(m.Occupied(p), Difference, p.Plane(0))
	deadQ := m.Combine(m.Occupied(q), Difference, q.Plane(0))
	live := m.Combine(p.Plane(0), op, q.Plane(0))
	dead := m.Combine(m.Combine(deadP, op, deadQ), Difference, live)
	fromP := m.Combine(m.Combine(live, Intersection, p.Plane(0)), Union, m.Combine(dead, Intersection, deadP))
	fromQ := m.Combine(m.Combine(live, Union, dead), Difference, fromP)
	planes := []Pattern{live}
	for i := 1; i < max(p.Planes(), q.Planes()); i++ {
		planes = append(planes, m.Combine(m.Combine(p.Plane(i), Intersection, fromP), Union, m.Combine(q.Plane(i), Intersection, fromQ)))
	}
	return p.WithPlanes(planes...)
}

type combiner struct {
	Interner
	meter *Meter
	op    Op
	done  map[[2]*Node]*Node
}

func (c *combiner) combine(a, b *Node) *Node {
	keepIf := func(bit uint32, n *Node) *Node {
		if bit == 0 {
			return nil
		}
		return n
	}
	switch {
	case a == nil:
		return keepIf(c.op.apply(0, 1), b)
	case b == nil:
		return keepIf(c.op.apply(1, 0), a)
	case a == b:
		return keepIf(c.op.apply(1, 1), a)
	}
	n, ok := c.done[[2]*Node{a, b}]
	if ok || !c.meter.visit(a.Level) {
		return n
	}
	if a.Level == LeafLevel {
		var rows Leaf
		for y := range rows {
			rows[y] = c.op.apply(a.Leaf[y], b.Leaf[y])
		}
		n = c.Leaf(&rows)
	} else {
		var children [4]*Node
		for quadrant := range children {
			children[quadrant] = c.combine(a.Children[quadrant], b.Children[quadrant])
		}
		n = c.Branch(children)
	}
	c.done[[2]*Node{a, b}] = n
	return n
}

// Equal reports whether p and q have the same states in the same places. The marks of
// one family of rules never equal those of another.
func (p Pattern) Equal(q Pattern) bool {
	if len(p.marks) != len(q.marks) || p.marks != nil && p.rule.Family() != q.rule.Family() {
		return false
	}
	for i := 1; i < p.Planes(); i++ {
		if !p.Plane(i).Equal(q.Plane(i)) {
			return false
		}
	}
	if p.root == nil || q.root == nil {
		return p.root == q.root
	}
	// Above 2^53 a mass is rounded, and equal patterns with different trees may round differently.
	if p.Mass() != q.Mass() && p.Mass() < 1<<53 || !p.Bounds().Equal(q.Bounds()) {
		return false
	}
	return sameCells(p.root, q.Square(p.x, p.y, p.root.Level), map[[2]*Node]bool{})
}

func sameCells(a, b *Node, same map[[2]*Node]bool) bool {
	switch {
	case a == b:
		return true
	case a == nil || b == nil:
		return false
	case a.Level == LeafLevel:
		return *a.Leaf == *b.Leaf
	case same[[2]*Node{a, b}]:
		return true
	}
	for quadrant := range a.Children {
		if !sameCells(a.Children[quadrant], b.Children[quadrant], same) {
			return false
		}
	}
	same[[2]*Node{a, b}] = true
	return true
}

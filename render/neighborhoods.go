package render

import (
	"image"
	"math/big"
	"math/bits"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// cellReport is what the annotations need to know of a cell. Beyond the edge of a bounded grid it is zero.
type cellReport struct {
	state byte
	alive bool
	// followsTable is false where the neighbors do not matter: for a wall, and for a dying cell of Generations.
	followsTable bool
	changes      bool // whether the cell is about to be born or to die
	neighbors    int  // that live
}

// neighborhoods reports on each cell in a layout's view. The cells outside the
// view or the window count as neighbors too, and so do those across a joined edge.
type neighborhoods struct {
	cells   pattern.Pattern
	table   rule.Rule       // of the cells' generation
	counted int             // the neighbors that the rule counts
	walls   *neighborhoods  // of the walls of a History rule as if they were live cells, if it has marks enough for any
	corner  [2]*big.Int     // the view's top-left cell
	around  dotRows         // the view, with one more cell on each side
	grid    image.Rectangle // the cells of the view that lie on the grid; it reaches beyond where there is no edge
	current []int
	reports []cellReport
}

func (l layout) newNeighborhoods(p pattern.Pattern) *neighborhoods {
	v, r := l.view, p.Rule()
	n := &neighborhoods{
		cells: p, table: r.Phase(p.Generation().Bit(0) == 1), counted: r.Neighbors(), corner: [2]*big.Int{v.X, v.Y},
		current: make([]int, v.Width), reports: make([]cellReport, v.Width),
	}
	if r.Family() == rule.History && p.Planes() == r.Planes() {
		n.walls = l.newNeighborhoods(p.InState(rule.Wall).WithRule(r.Base()))
	}
	span := func(side int64, first *big.Int, cells int) (from, to int) {
		if side == 0 {
			return -1, cells + 1
		}
		inView := func(at int64) int {
			return int(min(max(geom.Float(geom.Sub(big.NewInt(at), first)), -1), float64(cells+1)))
		}
		return inView(-(side / 2)), inView(side - side/2)
	}
	n.grid.Min.X, n.grid.Max.X = span(r.Grid().Width, v.X, v.Width)
	n.grid.Min.Y, n.grid.Max.Y = span(r.Grid().Height, v.Y, v.Height)
	v.X, v.Y = geom.Sub(v.X, geom.Big(1)), geom.Sub(v.Y, geom.Big(1))
	v.Width, v.Height = v.Width+2, v.Height+2
	n.around = dotRows{cells: life.Pattern(p), view: v}
	return n
}

// row returns the reports on one row of cells, which are valid until the next call.
func (n *neighborhoods) row(y int) []cellReport {
	clear(n.reports)
	_, states := n.around.row(y + 1)
	for x := range states[:max(len(states)-2, 0)] {
		n.reports[x].state = states[x+1]
	}
	var walls []cellReport
	if n.walls != nil {
		walls = n.walls.row(y)
	}
	family := n.cells.Rule().Family()
	for x, neighborhood := range n.gather(y) {
		if !image.Pt(x, y).In(n.grid) {
			continue
		}
		c := &n.reports[x]
		c.alive = neighborhood&rule.Center != 0
		if c.alive {
			c.state = max(c.state, 1)
		}
		c.neighbors = bits.OnesCount(uint(neighborhood & n.counted))
		c.followsTable = c.state < 2 || family == rule.History && c.state != rule.Wall
		killed := c.alive && walls != nil && walls[x].neighbors > 0
		c.changes = killed || c.followsTable && n.table.Next(neighborhood) != c.alive
	}
	return n.reports
}

// gather returns the neighborhoods of one row of cells, as [rule.Rule.Next] takes them.
func (n *neighborhoods) gather(y int) []int {
	clear(n.current)
	for dy := range 3 {
		dots, _ := n.around.row(y + dy)
		for x := range n.current {
			n.current[x] = n.current[x]<<3 | int(dots[x]&4|dots[x+1]&2|dots[x+2]&1) // A live dot has every bit set.
		}
	}
	inner := n.grid.Inset(1)
	for x := range n.current {
		if at := image.Pt(x, y); at.In(n.grid) && !at.In(inner) {
			n.current[x] = n.cells.Neighborhood(geom.Add(n.corner[0], geom.Big(x)), geom.Add(n.corner[1], geom.Big(y)))
		}
	}
	return n.current
}

package lifetest

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/rule"
)

// stepOnGrid fills the ring just outside the grid with the cells that it stands for,
// steps that as the plane, and keeps what is on the grid.
func (w World) stepOnGrid(r rule.Rule) World {
	g := r.Grid()
	var box geom.Box // holds the grid, or along an endless axis the cells
	for cell := range w {
		box = box.Union(cell.Box())
	}
	if g.Width > 0 {
		box.Min.X, box.Max.X = -(g.Width / 2), (g.Width-1)/2
	}
	if g.Height > 0 {
		box.Min.Y, box.Max.Y = -(g.Height / 2), (g.Height-1)/2
	}
	ringed := World{}
	for y := box.Min.Y - 1; y <= box.Max.Y+1; y++ {
		for x := box.Min.X - 1; x <= box.Max.X+1; x++ {
			if jx, jy, ok := g.Join(x, y); ok && w[geom.Cell{X: jx, Y: jy}] {
				ringed[geom.Cell{X: x, Y: y}] = true
			}
		}
	}
	next := ringed.Step(r.OnPlane())
	for cell := range next {
		if x, y, ok := g.Join(cell.X, cell.Y); !ok || cell != (geom.Cell{X: x, Y: y}) {
			delete(next, cell)
		}
	}
	return next
}

// RandomRuleOnGrid returns a [RandomRule] on a grid of any topology, from one cell
// to a few tiles wide.
func RandomRuleOnGrid(random *rand.Rand) rule.Rule {
	side := func() int { return 1 + random.IntN([]int{4, 20, 130}[random.IntN(3)]) }
	forms := []string{
		"P%[1]d,%[2]d", "P%[1]d", "P%[1]d,0", "T%[1]d,%[2]d", "T0,%[2]d", "T%[1]d,0", "T%[1]d%+[3]d,%[2]d", "T%[1]d,%[2]d%+[3]d",
		"K%[1]d*,%[2]d", "K%[1]d,%[2]d*", "K%[1]d*+1,%[2]d", "K%[1]d,%[2]d*+1", "C%[1]d,%[2]d", "S%[1]d",
	}
	grid := fmt.Sprintf(forms[random.IntN(len(forms))], side(), side(), random.IntN(121)-60)
	r, err := rule.Parse(RandomRule(random).String() + ":" + grid)
	if err != nil {
		panic(err)
	}
	return r
}

// GridSoup fills a grid, or 30 cells of an axis that has no end.
func GridSoup(random *rand.Rand, g rule.Grid) World {
	width, height := cmp.Or(g.Width, 30), cmp.Or(g.Height, 30)
	return Soup(random, -width/2, -height/2, width, height, 0.4)
}

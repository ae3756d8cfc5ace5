package web

import (
	"fmt"
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// cellReport says what will become of a cell, and why.
type cellReport struct {
	Place string `json:"place"`
	State string `json:"state"`
	Fate  string `json:"fate"`
}

// describeCell returns nil for a cell off a bounded grid.
func describeCell(p pattern.Pattern, x, y *big.Int) *cellReport {
	grid := p.Rule().Grid()
	if beyond(x, grid.Width) || beyond(y, grid.Height) {
		return nil
	}
	neighborhood := 0
	for i := range int64(9) {
		neighborhood <<= 1
		if aliveAcrossEdges(p, new(big.Int).Add(x, big.NewInt(i%3-1)), new(big.Int).Add(y, big.NewInt(i/3-1))) {
			neighborhood |= 1
		}
	}
	state, noun := "Dead", "neighbors"
	if neighborhood&rule.Center != 0 {
		state = "Alive"
	}
	neighbors := bits.OnesCount(uint(neighborhood & neighborsOf(p.Rule())))
	if neighbors == 1 {
		noun = "neighbor"
	}
	return &cellReport{
		Place: "x " + count.Short(x) + ", y " + count.Short(y),
		State: fmt.Sprintf("%s, %d %s", state, neighbors, noun),
		Fate:  fate(p.Rule(), neighborhood, neighbors),
	}
}

// beyond reports whether a coordinate is off a grid's side, of which 0 has no end.
func beyond(at *big.Int, side int64) bool {
	return side > 0 && (!at.IsInt64() || at.Int64() < -side/2 || at.Int64() >= side-side/2)
}

func aliveAcrossEdges(p pattern.Pattern, x, y *big.Int) bool {
	grid := p.Rule().Grid()
	if !grid.Bounded() {
		return p.Alive(x, y)
	}
	// Along an axis without an end, a coordinate may be of any size and is never joined.
	joinedX, joinedY, ok := grid.Join(x.Int64(), y.Int64())
	if grid.Width > 0 {
		x = big.NewInt(joinedX)
	}
	if grid.Height > 0 {
		y = big.NewInt(joinedY)
	}
	return ok && p.Alive(x, y)
}

// neighborsOf returns the cells that count as neighbors: four in von Neumann's
// neighborhood, six in the hexagonal one, and otherwise eight.
func neighborsOf(r rule.Rule) int {
	const vonNeumann = rule.N | rule.W | rule.E | rule.S
	const hexagonal, moore = vonNeumann | rule.NW | rule.SE, rule.Neighborhoods - 1 - rule.Center
	if _, _, ok := r.Totalistic(); ok {
		return moore
	}
	for _, neighbors := range []int{vonNeumann, hexagonal} {
		decide := true
		for n := range rule.Neighborhoods {
			decide = decide && r.Next(n) == r.Next(n&(neighbors|rule.Center))
		}
		if decide {
			return neighbors
		}
	}
	return moore
}

// fate names the part of the rule that decides, for Life in the customary words.
func fate(r rule.Rule, neighborhood, neighbors int) string {
	alive, next := neighborhood&rule.Center != 0, r.Next(neighborhood)
	if r.IsLife() {
		switch {
		case alive && next:
			return "Survives: it has two or three"
		case alive && neighbors < 2:
			return "Dies of underpopulation: it has fewer than two"
		case alive:
			return "Dies of overpopulation: it has more than three"
		case next:
			return "Is born by reproduction: it has exactly three"
		}
		return "Stays dead: a birth takes exactly three"
	}
	outcome, list, has := "Stays dead", "B", "lacks"
	switch {
	case alive && next:
		outcome, list, has = "Survives", "S", "has"
	case alive:
		outcome, list = "Dies", "S"
	case next:
		outcome, has = "Is born", "has"
	}
	if shapeMatters(r, neighborhood, neighbors) {
		return fmt.Sprintf("%s: the rule %s %s%d in this arrangement", outcome, has, list, neighbors)
	}
	return fmt.Sprintf("%s: the rule %s %s%d", outcome, has, list, neighbors)
}

// shapeMatters reports whether as many neighbors, placed otherwise, could give another fate.
func shapeMatters(r rule.Rule, neighborhood, neighbors int) bool {
	counted := neighborsOf(r)
	for other := range rule.Neighborhoods {
		alike := (other^neighborhood)&rule.Center == 0 && bits.OnesCount(uint(other&counted)) == neighbors
		if alike && r.Next(other) != r.Next(neighborhood) {
			return true
		}
	}
	return false
}

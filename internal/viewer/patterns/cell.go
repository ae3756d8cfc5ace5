package patterns

import (
	"fmt"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/rule"
)

// CellReport says what a cell will be in the next generation, and why.
type CellReport struct {
	Place string `json:"place"`
	State string `json:"state"`
	Next  string `json:"fate"`
}

// DescribeCell reports on the cell (x, y). It returns nil for a cell off a bounded grid.
func DescribeCell(public life.Pattern, x, y *big.Int) *CellReport {
	p := tree(public)
	grid := p.Rule().Grid()
	if beyond(x, grid.Width) || beyond(y, grid.Height) {
		return nil
	}
	neighborhood := p.Neighborhood(x, y)
	state := "Dead"
	if neighborhood&rule.Center != 0 {
		state = "Alive"
	}
	neighbors := bits.OnesCount(uint(neighborhood & p.Rule().Neighbors()))
	noun := "neighbors"
	if neighbors == 1 {
		noun = "neighbor"
	}
	return &CellReport{
		Place: "x " + count.Short(x) + ", y " + count.Short(y),
		State: fmt.Sprintf("%s, %d %s", state, neighbors, noun),
		Next:  explainNext(p.Rule(), neighborhood, neighbors),
	}
}

// beyond reports whether a coordinate is off a grid whose side has the given length.
// A length of 0 means that the grid has no end along that axis.
func beyond(at *big.Int, side int64) bool {
	return side > 0 && (!at.IsInt64() || at.Int64() < -side/2 || at.Int64() >= side-side/2)
}

// explainNext says what becomes of a cell, and which part of the rule decides
// that. For Conway's rule it uses the customary words, such as overpopulation.
func explainNext(r rule.Rule, neighborhood, neighbors int) string {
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
	reason := "Stays dead: the rule lacks B"
	switch {
	case alive && next:
		reason = "Survives: the rule has S"
	case alive:
		reason = "Dies: the rule lacks S"
	case next:
		reason = "Is born: the rule has B"
	}
	reason += strconv.Itoa(neighbors)
	if arrangementMatters(r, neighborhood, neighbors) {
		reason += " in this arrangement"
	}
	return reason
}

// arrangementMatters reports whether the same number of neighbors, placed
// differently, could give the cell another state.
func arrangementMatters(r rule.Rule, neighborhood, neighbors int) bool {
	counted := r.Neighbors()
	for other := range rule.Neighborhoods {
		alike := (other^neighborhood)&rule.Center == 0 && bits.OnesCount(uint(other&counted)) == neighbors
		if alike && r.Next(other) != r.Next(neighborhood) {
			return true
		}
	}
	return false
}

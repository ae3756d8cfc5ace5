package patterns

import (
	"cmp"
	"fmt"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/pattern"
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
	r := p.Rule()
	neighborhood, state := p.Neighborhood(x, y), State(public, x, y)
	name := StateName(public.Rule(), state)
	if liveBackground(p) {
		// The pattern holds the cells that differ from the background.
		neighborhood ^= rule.Neighborhoods - 1
		name = StateName(public.Rule(), 1-state) + " on a live background"
	}
	neighbors := bits.OnesCount(uint(neighborhood & r.Neighbors()))
	noun := "neighbors"
	if neighbors == 1 {
		noun = "neighbor"
	}
	return &CellReport{
		Place: "x " + count.Short(x) + ", y " + count.Short(y),
		State: fmt.Sprintf("%s, %d %s", name, neighbors, noun),
		Next:  cmp.Or(explainByState(p, x, y, state), explainNext(r.Base(), neighborhood, neighbors)),
	}
}

// explainByState says what becomes of a cell if the rule's table does not decide that, and otherwise returns "".
func explainByState(p pattern.Pattern, x, y *big.Int, state int) string {
	r := p.Rule()
	switch {
	case r.Family() == rule.Generations && state == r.States()-1:
		return "Becomes dead: this is the last state, in which it cannot be born"
	case r.Family() == rule.Generations && state > 1:
		return fmt.Sprintf("Goes on to state %d: a dying cell cannot be born", state+1)
	case r.Family() != rule.History:
		return ""
	case state == rule.Wall:
		return "Never changes, and kills its live neighbors"
	}
	// Only a wall has both bits of the mark.
	walls := p.Plane(1).WithRule(r).Neighborhood(x, y) & p.Plane(2).WithRule(r).Neighborhood(x, y)
	if state%2 == 1 && walls&r.Neighbors() != 0 {
		return "Dies: it is next to a wall"
	}
	return ""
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

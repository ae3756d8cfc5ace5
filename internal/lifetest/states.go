package lifetest

import (
	"fmt"
	"maps"
	"math/rand/v2"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// States is the reference for every family of rules: the state of each cell that is not in state 0.
type States map[geom.Cell]int

// Advance returns the states so many generations after the generation from, which matters only with B0.
func (s States) Advance(r rule.Rule, from, generations int) States {
	phases := [2]rule.Rule{r.Phase(false), r.Phase(true)}
	neighbors := r.Neighbors()
	anyNeighbor := r.WithTable(func(n int) bool { return n&neighbors != 0 })
	for generation := from; generation < from+generations; generation++ {
		live, walls := World{}, World{}
		for cell, state := range s {
			if state == 1 || r.Family() == rule.History && state%2 == 1 {
				live[cell] = true
			} else if r.Family() == rule.History && state == rule.Wall {
				walls[cell] = true
			}
		}
		lives, besideWall := live.Step(phases[generation%2]), walls.Step(anyNeighbor)
		next := States{}
		for cell := range lives {
			next[cell] = 0
		}
		maps.Copy(next, s)
		for cell, state := range next {
			if r.Family() == rule.History {
				next[cell] = nextInHistory(state, lives[cell], besideWall[cell])
			} else {
				next[cell] = nextInGenerations(state, lives[cell], r.States())
			}
		}
		maps.DeleteFunc(next, func(_ geom.Cell, state int) bool { return state == 0 })
		s = next
	}
	return s
}

// nextInGenerations also serves two states. lives is what the rule's table says.
func nextInGenerations(state int, lives bool, states int) int {
	switch {
	case state <= 1 && lives:
		return 1
	case state == 0:
		return 0
	}
	return (state + 1) % states
}

func nextInHistory(state int, lives, besideWall bool) int {
	if lives && (state%2 == 0 || !besideWall) {
		return [...]int{1, 1, 1, 3, 3, 5, 6}[state]
	}
	return [...]int{0, 2, 2, 4, 4, 4, 6}[state]
}

// Pattern returns the same states as a pattern in a rule, which must have them.
func (s States) Pattern(r rule.Rule) pattern.Pattern {
	p, err := pattern.FromStates(r, maps.All(s))
	if err != nil {
		panic(err)
	}
	return p
}

// StatesOf returns the states of a small pattern.
func StatesOf(p pattern.Pattern) States {
	s := States{}
	for cell := range p.Occupied().Cells() {
		s[cell] = p.State(cell.X, cell.Y)
	}
	return s
}

// RandomStates leaves about two thirds of the world's cells in state 1, and gives the others any state of the rule.
func (w World) RandomStates(random *rand.Rand, r rule.Rule) States {
	s := States{}
	for cell := range w.Pattern().Cells() { // A map's order would defeat the seed.
		s[cell] = 1
		if random.IntN(3) == 0 {
			s[cell] += random.IntN(r.States() - 1)
		}
	}
	return s
}

// RandomFamily turns a plain rule into a Generations, History or B0 rule on the same grid.
func RandomFamily(random *rand.Rand, r rule.Rule) rule.Rule {
	switch random.IntN(3) {
	case 0:
		history, _ := r.WithHistory()
		return history
	case 1:
		strobes := random.IntN(3) > 0
		return r.WithTable(func(n int) bool {
			if n == rule.Neighborhoods-1 {
				return !strobes
			}
			return n == 0 || r.Next(n)
		})
	}
	states := 3 + random.IntN([]int{2, 8, rule.MaxStates - 2}[random.IntN(3)])
	generations, err := rule.Parse(fmt.Sprintf("%v/%d%v", r.OnPlane(), states, r.Grid()))
	if err != nil {
		panic(err)
	}
	return generations
}

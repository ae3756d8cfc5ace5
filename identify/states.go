package identify

// This file has what identifying needs for the rules that are not plain: Generations, B0, and
// History with walls. Only their cycles are sought, and there is no analyzer to describe them.

import (
	"math/big"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// fromZero returns a pattern at generation 0 that goes on as p does. If p's rule strobes and its
// generation is odd, that takes the rule with live and dead exchanged, whose two tables come in the other order.
func fromZero(p pattern.Pattern) pattern.Pattern {
	if r := p.Rule(); r.Strobes() && p.Generation().Bit(0) == 1 {
		p = p.WithRule(r.WithTable(func(n int) bool { return !r.Next(n ^ (rule.Neighborhoods - 1)) }))
	}
	return p.WithGeneration(nil)
}

// clearOfWalls gives the result for live cells that have a short period and never come beside a
// wall, and so are what they are in the base rule. A spaceship can be found in no other way,
// since it leaves the walls behind.
func (s *search) clearOfWalls() (*Result, error) {
	if s.start.Rule().Family() != rule.History || s.bounded || s.start.Mass() == 0 {
		return nil, nil
	}
	alone, err := newSearch(s.ctx, s.start.WithCells(s.start.Plane(0)), s.given)
	if err != nil {
		return nil, err
	}
	defer alone.close()
	r, err := alone.firstLook()
	if r == nil || r.Period == 0 {
		return nil, err
	}
	met, err := s.meetsWalls(r)
	if met || err != nil {
		return nil, err
	}
	r.Name = alone.name(r)
	return r, nil
}

// meetsWalls reports whether the live cells, which are periodic by themselves, ever lie on or beside a wall.
func (s *search) meetsWalls(periodic *Result) (bool, error) {
	generations := big.NewInt(periodic.Period)
	if periodic.Fate == Spaceship {
		// A ship gains at least a cell in each period, and no phase lies more than a period's cells behind the first.
		box := s.start.StateBounds()
		periods := geom.Add(geom.Max(box.Width, box.Height), big.NewInt(periodic.Period+1))
		generations = geom.Mul(generations, periods)
	}
	// The History rule itself records every cell that lives on the way.
	later, err := engine.Advance(s.ctx, s.start.WithCells(s.start.Plane(0)), generations, s.fate.EngineOptions(budget.Jump))
	if err != nil {
		return false, err
	}
	envelope, walls := later.Occupied(), object.Walls(s.start)
	for i := range 9 {
		if !envelope.Combine(pattern.Intersection, walls.Move(geom.Big(i%3-1), geom.Big(i/3-1))).Empty() {
			return true, nil
		}
	}
	return false, nil
}

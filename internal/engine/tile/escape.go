package tile

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// In B3/S23 the greatest x+y of any set of cells grows by at most one in two
// generations, which is just the pace of a glider; and so along each diagonal.
// A glider that is well ahead of all other cells along its own diagonal can thus
// never be touched again, and need not be stepped.

const (
	// safeLead is the 5 in x+y that keeps cells out of each other's reach, 1 for a
	// glider's uneven pace, and 4 for one that sticks out of a tile not looked into.
	safeLead = 10
	// escapedBytes is mostly what a glider costs in a copy.
	escapedBytes = 256
)

// escapes is the gliders that have left the tiles.
type escapes struct {
	escaping bool
	escaped  []glider // as they would have been when the engine was loaded
	age      big.Int  // generations since then
	sighted  []glider // scratch
}

// LetGlidersEscape makes the engine, whose rule must be B3/S23, take escaping
// gliders off the tiles. Only its copies and Population see them after that, so
// the engine must not be edited.
func (e *Engine) LetGlidersEscape() { e.escaping = true }

// Idle makes generations, a multiple of eight, once a round of eight has found
// no tile awake. Only the escaped gliders move.
func (e *Engine) Idle(generations *big.Int) { e.age.Add(&e.age, generations) }

// releaseGliders takes out those that have escaped, so many generations past e.age.
func (e *Engine) releaseGliders(since int64) {
	if e.age.BitLen() > maxSpread-3 || since > 1<<(maxSpread-3) {
		return
	}
	fronts := e.sightGliders()
	for i, h := range headings {
		front := func(g glider) int64 { return h.front(g.corner, gliderSide) }
		slices.SortFunc(e.sighted, func(a, b glider) int { return cmp.Compare(front(b), front(a)) })
		leaders := 0
		for n, g := range e.sighted {
			behind := fronts[i]
			if n+1 < len(e.sighted) {
				behind = max(behind, front(e.sighted[n+1]))
			}
			if int(g.heading) != i {
				break
			}
			if front(g)-2*(gliderSide-1)-safeLead >= behind {
				leaders = n + 1
			}
		}
		if e.memory.Reserve(int64(leaders)*escapedBytes) != nil {
			return
		}
		for _, g := range e.sighted[:leaders] {
			for _, c := range g.cells() {
				_ = e.Set(c.X, c.Y, false) // the tile of a live cell exists
			}
			e.escaped = append(e.escaped, g.after(-e.age.Int64()-since))
		}
		e.extraBytes = int64(len(e.escaped)) * escapedBytes
		e.sighted = slices.Delete(e.sighted, 0, leaders)
	}
}

// sightGliders lists gliders, and returns how far along each heading all other cells may be.
func (e *Engine) sightGliders() (fronts [4]int64) {
	fronts, e.sighted = [4]int64{math.MinInt64, math.MinInt64, math.MinInt64, math.MinInt64}, e.sighted[:0]
	for t := range e.all {
		farther := fronts
		for i, h := range headings {
			farther[i] = max(fronts[i], h.front(geom.Cell{X: t.place.x * Size, Y: t.place.y * Size}, Size))
		}
		if farther == fronts || t.cores[e.current] == (kernel.Core{}) {
			continue
		}
		var only bool
		if e.sighted, only = t.appendGliders(e.sighted, e.current); !only {
			fronts = farther
		}
	}
	return fronts
}

// withEscaped adds the gliders, where they are by now, to the cells of the tiles.
func (e *Engine) withEscaped(ctx context.Context, tiles *pattern.Canvas) (pattern.Pattern, error) {
	if e.age.BitLen() <= maxSpread-3 {
		for _, g := range e.escaped {
			g.after(e.age.Int64()).draw(tiles)
		}
		return tiles.Finish(ctx)
	}
	// Whole leaves of the way are made by moving the trees.
	const period = 4 * pattern.LeafSize
	periods, rest := new(big.Int).DivMod(&e.age, big.NewInt(period), new(big.Int))
	var fleets [len(headings)]pattern.Canvas
	for _, g := range e.escaped {
		g.after(rest.Int64()).draw(&fleets[g.heading])
	}
	all, err := tiles.Finish(ctx)
	if err != nil {
		return all, err
	}
	for i, h := range headings {
		way := func(sign int64) *big.Int { return new(big.Int).Mul(periods, big.NewInt(sign*pattern.LeafSize)) }
		all = all.Combine(pattern.Union, fleets[i].Pattern().Move(way(h.x), way(h.y)))
	}
	return all, nil
}

func (g glider) draw(c *pattern.Canvas) {
	for _, cell := range g.cells() {
		c.Set(cell.X, cell.Y)
	}
}

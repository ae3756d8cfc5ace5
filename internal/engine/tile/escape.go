package tile

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
)

// In B3/S23 the greatest x+y of any set of cells grows by at most one in two
// generations, which is exactly the speed of a glider. The same holds along each
// of the four diagonals. So a glider that is well ahead of all other cells along
// its own diagonal can never be touched again. The engine takes such a glider off
// the tiles, and computes its place when the cells are copied.

const (
	// safeLead is how far ahead in x+y a glider must be. It is the sum of 5, at
	// which two cells share no neighbor, 1 for the glider's uneven pace, and 4 for
	// another glider that sticks out of a tile which findGliders passed over.
	safeLead = 5 + 1 + 4
	// escapedBytes is an estimate for one escaped glider. Most of it is the
	// glider's leaf and nodes in a copy of the cells.
	escapedBytes = 256
	// maxAgeBits keeps the coordinates of escaped gliders well inside an int64.
	maxAgeBits = maxSpread - 3
)

// escapes holds the gliders that have left the tiles.
type escapes struct {
	escaping bool
	// escaped has the gliders of each heading, the foremost first. Each is run
	// backward to the time when the engine was loaded.
	escaped [len(headings)][]glider
	age     big.Int  // generations since that time
	found   []glider // scratch for findGliders
}

// LetGlidersEscape makes the engine, whose rule must be B3/S23, take escaping
// gliders off the tiles. [Engine.Cores] does not see them after that, and a cell
// may be set only if [Engine.MayEdit] allows it.
func (e *Engine) LetGlidersEscape() { e.escaping = true }

// Idle skips generations, whose number must be a multiple of [MaxStride]. It is
// valid once a round of that stride has found no tile awake, for then only the
// escaped gliders move.
func (e *Engine) Idle(generations *big.Int) { e.age.Add(&e.age, generations) }

// releaseGliders takes the gliders that have escaped off the tiles. The tiles are
// since generations past e.age.
func (e *Engine) releaseGliders(since int64) {
	if e.age.BitLen() > maxAgeBits || since > 1<<maxAgeBits {
		return
	}
	fronts := e.findGliders()
	for i, h := range headings {
		front := func(g glider) int64 { return h.front(g.corner, gliderSide) }
		slices.SortFunc(e.found, func(a, b glider) int { return cmp.Compare(front(b), front(a)) })
		// Count the gliders in front that have this heading and, as a group, lead all else.
		leaders := 0
		for n, g := range e.found {
			behind := fronts[i]
			if n+1 < len(e.found) {
				behind = max(behind, front(e.found[n+1]))
			}
			if int(g.heading) != i {
				break
			}
			if h.leads(g, behind) {
				leaders = n + 1
			}
		}
		if e.memory.Reserve(int64(leaders)*escapedBytes) != nil {
			return
		}
		for _, g := range e.found[:leaders] {
			for _, c := range g.cells() {
				_ = e.Set(c.X, c.Y, 0) // the tile of a live cell exists
			}
			e.escaped[i] = append(e.escaped[i], g.after(-e.age.Int64()-since))
		}
		e.extraBytes = int64(e.escapedCount()) * escapedBytes
		e.found = slices.Delete(e.found, 0, leaders)
	}
}

// leads reports whether a glider with this heading is safe from all cells whose front is at most behind.
func (h heading) leads(g glider, behind int64) bool {
	rear := h.front(g.corner, gliderSide) - 2*(gliderSide-1)
	return rear-safeLead >= behind
}

func (e *escapes) escapedCount() (count int) {
	for _, gliders := range &e.escaped {
		count += len(gliders)
	}
	return count
}

// findGliders lists in e.found the gliders that may be in front. It returns, for
// each heading, a bound on how far along it all other cells are.
func (e *Engine) findGliders() (fronts [4]int64) {
	fronts = [4]int64{math.MinInt64, math.MinInt64, math.MinInt64, math.MinInt64}
	e.found = e.found[:0]
	for t := range e.all {
		farther := fronts
		for i, h := range headings {
			farther[i] = max(fronts[i], h.front(t.place.corner(), Size))
		}
		if farther == fronts || t.cores[e.current] == (kernel.Core{}) {
			continue
		}
		var only bool
		e.found, only = t.appendGliders(e.found, e.current)
		if !only {
			fronts = farther
		}
	}
	return fronts
}

// withEscaped adds the gliders, where they are by now, to the cells of the tiles.
func (e *Engine) withEscaped(ctx context.Context, tiles *pattern.Canvas) (pattern.Pattern, error) {
	if e.age.BitLen() <= maxAgeBits {
		for _, gliders := range &e.escaped {
			drawAfter(tiles, gliders, e.age.Int64())
		}
		return tiles.Finish(ctx)
	}
	// The coordinates no longer fit in an int64. So the gliders of each heading
	// are drawn near the origin, and their tree is moved by a whole number of
	// leaves. A glider takes four generations for each cell.
	const period = 4 * pattern.LeafSize
	periods, rest := new(big.Int).DivMod(&e.age, big.NewInt(period), new(big.Int))
	all, err := tiles.Finish(ctx)
	if err != nil {
		return all, err
	}
	for i, h := range headings {
		var near pattern.Canvas
		drawAfter(&near, e.escaped[i], rest.Int64())
		distance := func(sign int64) *big.Int { return new(big.Int).Mul(periods, big.NewInt(sign*pattern.LeafSize)) }
		all = all.Combine(pattern.Union, near.Pattern().Move(distance(h.x), distance(h.y)))
	}
	return all, nil
}

// drawAfter draws gliders as they are n generations later.
func drawAfter(c *pattern.Canvas, gliders []glider, n int64) {
	for _, g := range gliders {
		for _, cell := range g.after(n).cells() {
			c.Set(cell.X, cell.Y)
		}
	}
}

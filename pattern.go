package life

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Pattern is a set of live cells with a rule, a generation, a name and
// comments. In a rule with more than two states it also has each cell's [Pattern.State].
// It is an immutable value, safe to share between goroutines. The zero
// Pattern is empty, in B3/S23, at generation 0.
//
// Repeated parts are stored once, so a pattern can have 10^99 cells. Such a pattern
// is too large for whatever goes through the cells one by one, such as [Pattern.Cells],
// [Pattern.Matrix], [Pattern.Objects] and every format but macrocell.
type Pattern pattern.Pattern

// tree returns p as the internal packages take it.
func (p Pattern) tree() pattern.Pattern { return pattern.Pattern(p) }

// FromMatrix returns the pattern whose cell (x, y) lives if cells[y][x] is 1.
// The rows must be equally long and hold only 0 and 1.
func FromMatrix(cells [][]int) (Pattern, error) {
	p, err := pattern.FromMatrix(cells)
	return Pattern(p), err
}

// FromCells returns the pattern with the given live cells, which may come in
// any order and more than once.
func FromCells(cells iter.Seq[Cell]) Pattern {
	var canvas pattern.Canvas
	if cells != nil {
		for cell := range cells {
			canvas.Set(cell.X, cell.Y)
		}
	}
	return Pattern(canvas.Pattern())
}

// Population returns the number of live cells.
func (p Pattern) Population() *big.Int { return p.tree().Population() }

// Bounds returns the smallest rectangle that holds the live cells. It is all
// zeros when there are none.
func (p Pattern) Bounds() Rect { return Rect(p.tree().Bounds()) }

// maxListed is the most cells that Cells lists. Going through so many takes
// hours, so a caller that asks for more has most likely made a mistake.
const maxListed = 1 << 40

// Cells returns the live cells row by row, each row from left to right.
// It fails with [ErrTooLarge] if
// one is beyond int64, or if there are over 2^40.
func (p Pattern) Cells() (iter.Seq[Cell], error) {
	if p.tree().Mass() > maxListed {
		return nil, fmt.Errorf("%w to list: over 2^40 cells", ErrTooLarge)
	}
	if !p.tree().Bounds().FitsInt64() {
		return nil, fmt.Errorf("%w to list: a cell's coordinates are beyond int64", ErrTooLarge)
	}
	return func(yield func(Cell) bool) {
		for cell := range p.tree().Cells() {
			if !yield(Cell(cell)) {
				return
			}
		}
	}, nil
}

// Matrix returns the cells within [Pattern.Bounds] as rows of 0 and 1, or
// [][]int{{}} when nothing lives. Over 2^27 entries it fails with [ErrTooLarge].
func (p Pattern) Matrix() ([][]int, error) { return p.tree().Matrix(p.tree().Bounds()) }

// Equal reports whether p and q have the same live cells in the same places, and
// the same other states if they have any. It compares nothing else.
func (p Pattern) Equal(q Pattern) bool { return p.tree().Equal(q.tree()) }

// Advance returns p, n generations later. A [Universe] adds larger counts,
// options and cancellation.
func (p Pattern) Advance(n int64) (Pattern, error) {
	if n < 0 {
		return Pattern{}, negativeGenerations(n)
	}
	later, err := engine.Advance(context.Background(), p.tree(), big.NewInt(n), engine.Options{Extrapolate: object.Extrapolate})
	return Pattern(later), err
}

// Rule returns the rule that p runs in.
func (p Pattern) Rule() Rule { return Rule(p.tree().Rule()) }

// WithRule returns the same cells, in the same places, in another rule. A
// bounded grid of w×h starts at (-w/2, -h/2), and advancing a pattern that has
// cells off its grid is an error. [Pattern.Centered] moves a pattern onto the grid,
// and [Pattern.OnBoard] puts a matrix or a soup on a grid of its size.
//
// The live cells always stay. The other states stay if r has them and both rules are
// Generations or both History. Otherwise they become 0, or 1 if they are live.
func (p Pattern) WithRule(r Rule) Pattern { return Pattern(p.tree().WithRule(rule.Rule(r))) }

// Generation returns the number of p's generation.
func (p Pattern) Generation() *big.Int { return geom.Clone(p.tree().Generation()) }

// WithGeneration returns the same cells, numbered as another generation. A
// negative number is taken for 0. In a rule with B0 and without S8, the cells evolve
// differently from an odd generation than from an even one.
func (p Pattern) WithGeneration(generation *big.Int) Pattern {
	generation = geom.Clone(generation)
	if generation.Sign() < 0 {
		generation = nil
	}
	return Pattern(p.tree().WithGeneration(generation))
}

// Name returns p's name, or "" if it has none.
func (p Pattern) Name() string { return p.tree().Name() }

// WithName returns p under another name.
func (p Pattern) WithName(name string) Pattern { return Pattern(p.tree().WithName(name)) }

// Comments returns p's comments, a line each.
func (p Pattern) Comments() []string { return slices.Clone(p.tree().Comments()) }

// WithComments returns p with these comments in place of its own.
func (p Pattern) WithComments(comments ...string) Pattern {
	return Pattern(p.tree().WithComments(slices.Clone(comments)))
}

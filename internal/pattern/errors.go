package pattern

import (
	"errors"
	"fmt"
	"math/big"
)

// ErrTooLarge marks an input or a result that is past a stated limit.
var ErrTooLarge = errors.New("too large")

// SyntaxError reports input that is not a well-formed pattern.
type SyntaxError struct {
	Line int   // from 1, or 0 when no one line is at fault
	Err  error // the cause
}

func (e *SyntaxError) Error() string {
	if e.Line == 0 {
		return e.Err.Error()
	}
	return fmt.Sprintf("line %d: %v", e.Line, e.Err)
}

// Unwrap returns the cause.
func (e *SyntaxError) Unwrap() error { return e.Err }

// OffGridError reports live cells outside the bounded grid of a pattern's rule.
type OffGridError struct {
	Rule string
	// Cells and Grid are the bounds of the live cells and of the grid. Their type has
	// no name, so that it is assignable to both geom.Rect and the public Rect.
	Cells, Grid struct{ X, Y, Width, Height *big.Int }
}

func (e *OffGridError) Error() string {
	return fmt.Sprintf("the pattern (%v×%v at %v,%v) does not fit the grid of %s, which starts at %v,%v",
		e.Cells.Width, e.Cells.Height, e.Cells.X, e.Cells.Y, e.Rule, e.Grid.X, e.Grid.Y)
}

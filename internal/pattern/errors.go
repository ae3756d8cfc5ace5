package pattern

import (
	"errors"
	"fmt"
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

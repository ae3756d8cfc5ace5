package life

import (
	"errors"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Test for these with [errors.Is].
var (
	// ErrUnsupportedRule is a rule of a kind that this package does not run.
	ErrUnsupportedRule = rule.ErrUnsupported
	// ErrTooLarge is an input or a result that is past a documented limit.
	ErrTooLarge = pattern.ErrTooLarge
	// ErrOutOfMemory is a pattern that has outgrown [Options.Memory].
	ErrOutOfMemory = budget.ErrOutOfMemory
	// ErrClosed is an attempt to advance a closed [Universe].
	ErrClosed = errors.New("the universe is closed")
)

// SyntaxError is input that is not a well-formed pattern. Find it with
// [errors.As] and a *SyntaxError. Its fields are
//
//	Line int  // from 1, or 0 when no one line is at fault
//	Err error // the cause
type SyntaxError = pattern.SyntaxError

package life

import (
	"errors"
	"fmt"
	"strings"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Test for these with [errors.Is].
var (
	// ErrUnsupportedRule is a rule of a kind that this package does not run.
	ErrUnsupportedRule = rule.ErrUnsupported
	// ErrTooLarge is an input or a result that is past a documented limit.
	ErrTooLarge = pattern.ErrTooLarge
	// ErrOutOfMemory is a pattern that has outgrown its memory limit. See [MemoryError].
	ErrOutOfMemory = budget.ErrOutOfMemory
	// ErrLiveSymbols is a [SyntaxError] for a picture whose live symbols cannot be told
	// from its dead ones. [ReadOptions.Live] settles that.
	ErrLiveSymbols = format.ErrLiveSymbols
	// ErrClosed is an attempt to use a closed [Universe].
	ErrClosed = errors.New("the universe is closed")
)

// SyntaxError is input that is not a well-formed pattern. Find it with
// [errors.As] and a *SyntaxError. Its fields are
//
//	Line int  // from 1, or 0 when no one line is at fault
//	Err error // the cause
type SyntaxError = pattern.SyntaxError

// MemoryError is [ErrOutOfMemory] with its facts. Its fields are
//
//	Limit int64         // the memory limit, in bytes
//	Generation *big.Int // the generation that a run had reached, or nil for other work
type MemoryError = budget.Error

// OffGridError is a pattern with live cells outside the bounded grid of its rule.
// Its fields are
//
//	Rule string // as [Rule.String] spells it
//	Cells, Grid // the bounds of the live cells and of the grid; each is assignable to a [Rect]
type OffGridError = pattern.OffGridError

// TooLargeError is [ErrTooLarge] for a pattern that a format cannot hold.
type TooLargeError struct {
	Format Format
	// Reason says which limit the pattern passes, as in "5,000,000 columns are over the limit of 4,194,304".
	Reason string
	// Alternatives are those of [RLE] and [Macrocell] that would hold the pattern.
	Alternatives []Format
	// WholeGrid is set if the format would spell out all of a bounded grid, so that
	// [Pattern.Clip] cannot make the pattern fit.
	WholeGrid bool
}

// publicWriteError turns the format package's TooLargeError into ours, and leaves other errors alone.
func publicWriteError(err error) error {
	refusal, ok := errors.AsType[*format.TooLargeError](err)
	if !ok {
		return err
	}
	e := &TooLargeError{Format: Format(refusal.Format), Reason: refusal.Reason, WholeGrid: refusal.WholeGrid}
	for _, f := range refusal.Alternatives {
		e.Alternatives = append(e.Alternatives, Format(f))
	}
	return e
}

func (e *TooLargeError) Error() string {
	message := fmt.Sprintf("%v for %s: %s", ErrTooLarge, e.Format, e.Reason)
	if len(e.Alternatives) == 0 {
		return message
	}
	var names []string
	for _, f := range e.Alternatives {
		names = append(names, string(f))
	}
	return message + "; write the format " + strings.Join(names, " or ")
}

// Unwrap returns [ErrTooLarge].
func (e *TooLargeError) Unwrap() error { return ErrTooLarge }

// UnknownNameError is [ErrUnknownName] with its facts.
type UnknownNameError struct {
	Name        string
	Suggestions []string // up to three built-in names that are spelled much like it, the nearest first
}

func (e *UnknownNameError) Error() string {
	message := fmt.Sprintf("%v %.200q", ErrUnknownName, e.Name)
	if len(e.Suggestions) > 0 {
		message += ": did you mean " + strings.Join(e.Suggestions, " or ") + "?"
	}
	return message
}

// Unwrap returns [ErrUnknownName].
func (e *UnknownNameError) Unwrap() error { return ErrUnknownName }

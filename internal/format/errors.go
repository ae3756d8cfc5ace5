package format

import (
	"errors"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// A format's reader returns plain errors, and [atLine] turns them into syntax
// errors. An error of another kind, such as [pattern.ErrTooLarge], keeps its kind.

// A lineError is an error, other than a syntax error, that already names its line.
type lineError struct{ error }

func (e lineError) Unwrap() error { return e.error }

// atLine adds a line number to an error that has none yet.
func atLine(line int, err error) error {
	_, hasLine := errors.AsType[lineError](err)
	switch {
	case hasLine, isSyntaxError(err):
		return err
	case hasKind(err):
		return lineError{fmt.Errorf("line %d: %w", line, err)}
	}
	return &pattern.SyntaxError{Line: line, Err: err}
}

// syntaxError returns a syntax error that no one line is at fault for.
func syntaxError(err error) error { return &pattern.SyntaxError{Err: err} }

func isSyntaxError(err error) bool {
	_, is := errors.AsType[*pattern.SyntaxError](err)
	return is
}

// hasKind reports whether err is already one of the kinds that [Read] documents.
func hasKind(err error) bool {
	_, isOffGrid := errors.AsType[*pattern.OffGridError](err)
	return isSyntaxError(err) || errors.Is(err, pattern.ErrTooLarge) || errors.Is(err, budget.ErrOutOfMemory) ||
		errors.Is(err, rule.ErrUnsupported) || isOffGrid
}

func tooLarge(format string, args ...any) error {
	return fmt.Errorf("%w: %s", pattern.ErrTooLarge, fmt.Sprintf(format, args...))
}

// excerpt quotes the start of some input, for an error.
func excerpt[T string | []byte](s T) string {
	const most = 60 // bytes, so that the message stays about one line long
	if len(s) > most {
		return strconv.Quote(string(s[:most])) + "..."
	}
	return strconv.Quote(string(s))
}

// character quotes the first character of some input, for an error.
func character(b []byte) string {
	c, _ := utf8.DecodeRune(b)
	if c == utf8.RuneError {
		return excerpt(b[:1])
	}
	return strconv.QuoteRune(c)
}

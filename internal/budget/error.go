package budget

import (
	"errors"
	"fmt"
	"math/big"
)

// ErrOutOfMemory marks work that does not fit under its memory cap.
var ErrOutOfMemory = errors.New("out of memory")

// Error is [ErrOutOfMemory] with its facts.
type Error struct {
	Limit      int64    // the cap, in bytes
	Generation *big.Int // the generation that a run had reached, or nil for other work
}

func (e *Error) Error() string {
	at := ""
	if e.Generation != nil {
		at = fmt.Sprintf(" at generation %v", e.Generation)
	}
	return fmt.Sprintf("%v%s: the pattern does not fit in %s", ErrOutOfMemory, at, FormatBytes(e.Limit))
}

// Unwrap returns [ErrOutOfMemory].
func (e *Error) Unwrap() error { return ErrOutOfMemory }

// FormatBytes prints a size in binary units, such as "1.5 GiB". It does not use
// go-humanize, so that the package life needs no modules but x/sys and x/text.
func FormatBytes(bytes int64) string {
	size, unit := float64(bytes), "bytes"
	for _, larger := range []string{"KiB", "MiB", "GiB", "TiB"} {
		if size >= 1000 {
			size, unit = size/1024, larger
		}
	}
	return fmt.Sprintf("%.3g %s", size, unit)
}

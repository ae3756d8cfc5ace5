package format

import (
	"fmt"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

// The limits, which docs/formats.md states. Each is far above real use, and no
// writer passes one. Past a free amount, what is unpacked must be paid for by
// bytes of the file as it is stored, so that a small file cannot cost much and a
// large one still opens.
const (
	freeUnpacked = 128 << 20 // bytes out of gzip and zip, over all layers
	maxInflation = 32        // further bytes for each one stored
	freeLines    = 1 << 22   // out of gzip and zip; a line takes as long as dozens of bytes
	linesPerByte = 8         // further lines for each byte stored
	maxZip       = 1 << 30   // bytes in an archive, which is held in memory
	maxNesting   = 4         // layers of gzip and zip

	maxLine     = 64 << 20 // bytes in a line, but for JSON and the body of an RLE
	maxColumns  = 1 << 22  // of a grid that is read, and of any matrix that is written
	maxComments = 16 << 20 // bytes of comments kept
	maxRemark   = 8000     // bytes of a name or comment on one written line; Golly takes what follows 20,000 for cells

	maxCountDigits = 18                      // of a run, or a coordinate in Life 1.05
	maxCount       = 999_999_999_999_999_999 // also how far runs may reach, all told
	maxDigits      = maxLevel * 2            // of a generation or a position

	// For the formats that list cells.
	maxLiveRun       = 1 << 24       // cells
	maxRunCells      = 1 << 30       // in all the live runs of over 64
	maxBlockRunCells = 1 << 25       // the same in Life 1.05, whose blocks come in any order and are slower to draw
	maxLeaves        = 1 << 22       // squares of 32×32 with a live cell
	maxBranches      = 8 * maxLeaves // nodes that join far-flung leaves

	// For macrocell.
	maxLevel = 1 << 16
	maxNodes = 1<<31 - 2

	maxListed = 1 << 28 // live cells written as RLE or Life 1.05
	maxPairs  = 1 << 26 // live cells written as Life 1.06

	maxApgcodeSide  = 1 << 14
	maxApgcodeCells = 1 << 17
)

func tooLarge(format string, args ...any) error {
	return fmt.Errorf("%w: %s", pattern.ErrTooLarge, fmt.Sprintf(format, args...))
}

// allowance is [ReadOptions.Memory].
type allowance int64

func (a allowance) check(bytes int64) error {
	if a > 0 && bytes > int64(a) {
		return fmt.Errorf("%w: reading it takes over %.4g MiB", budget.ErrOutOfMemory, float64(a)/(1<<20))
	}
	return nil
}

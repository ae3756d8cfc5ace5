package format

// The limits, which docs/formats.md states too. They keep a small file from costing
// much time or memory. Unless its comment gives another source, a limit is a round
// number chosen to be well above the largest real patterns, such as the Caterpillar
// with its 12 million cells in 420,000 leaves. The writers keep within the same limits.
const (
	// A file may decompress to baseDecompressed bytes, plus maxDeflateRatio for each
	// byte that it has. Deflate takes at least 2 bits for 258 bytes, so one layer of
	// gzip or zip never passes the limit, whoever wrote it. Only nested layers can.
	baseDecompressed = 128 << 20
	maxDeflateRatio  = 258 * 8 / 2

	maxZip     = 1 << 30 // bytes in an archive, which is held in memory
	maxNesting = 4       // layers of gzip and zip; a .gz in a .zip is two

	maxLine     = 64 << 20 // bytes in a line, except in a matrix and the body of an RLE, which are streamed
	maxColumns  = 1 << 22  // of a grid that is read, and of any matrix that is written
	maxComments = 16 << 20 // bytes of comments kept

	// maxCommentLine is the most bytes of a name or comment on one written line. Golly
	// reads lines of up to 20,000 bytes, and takes the rest of a longer one for cells.
	maxCommentLine = 8000

	// A count, such as the length of a run, has so few digits that the sum of two fits in an int64.
	maxCountDigits = 18
	maxCount       = 999_999_999_999_999_999 // also the largest coordinate that runs may reach
	maxDigits      = maxLevel * 2            // of a generation or a position; more than any position in the deepest tree has
)

// The limits for reading the formats that list cells, which are all but macrocell.
const (
	maxLiveRun       = 1 << 24       // cells in one run
	maxRunCells      = 1 << 30       // cells in all the live runs of over 64
	maxBlockRunCells = 1 << 25       // the same in Life 1.05, whose blocks come in any order and are slower to draw
	maxLeaves        = 1 << 22       // squares of 32×32 with a live cell; at 192 bytes each they take 768 MiB
	maxBranches      = 8 * maxLeaves // nodes above the leaves, of which far-apart leaves need many
)

// The limits for macrocell.
const (
	maxLevel = 1 << 16   // the walks of a tree are recursive, and this keeps their stacks to some tens of megabytes
	maxNodes = 1<<31 - 2 // so that a node's number fits in an int on 32-bit systems
)

// The limits for writing.
const (
	maxListed = 1 << 28 // live cells as RLE or Life 1.05
	maxPairs  = 1 << 26 // live cells as Life 1.06, which takes a line for each

	// Finding an apgcode runs the pattern, and encodes each phase in each orientation.
	maxApgcodeSide  = 1 << 14
	maxApgcodeCells = 1 << 17
)

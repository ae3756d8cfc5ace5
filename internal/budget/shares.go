package budget

// Share is a part of a budget: a fraction of its limit, plus a fixed number of
// bytes so that small caps leave enough to work with.
type Share struct{ numerator, denominator, extra int64 }

// Of returns the bytes of this share under the given limit.
func (s Share) Of(limit int64) int64 { return limit/s.denominator*s.numerator + s.extra }

// The shares of a run.
var (
	// Tiles is what the tile engine may hold. The other half is for a copy of
	// its cells, which is about as large while it is being made.
	Tiles = Share{1, 2, 0}
)

// The shares of reading and writing files.
var (
	// Zip is for an archive, which is held in memory beside the pattern read from it.
	Zip = Share{1, 2, 0}
	// Writer is what a writer may take beside engines that fill the cap. It
	// comes out of the margin between the cap and the promised peak of the process.
	Writer = Share{1, 20, 4 << 20}
)

// The shares of analysis.
var (
	// KeptGenerations is for the earlier generations that a search keeps, to go back to.
	KeptGenerations = Share{1, 8, 0}
	// Observer is for the tiles of one pattern whose every generation is looked
	// at. Measuring an oscillator's volatility takes three of them at once.
	Observer = Share{1, 4, 0}
	// Phases is for the cells of all the phases of one object, the largest thing that analysis keeps.
	Phases = Share{1, 2, 0}
)

// The shares of a viewer.
var (
	// ViewerTask is for each of the two things that a viewer does beside running
	// its pattern: opening a file and identifying.
	ViewerTask = Share{1, 8, 0}
)

// The shares of the command's process. It promises a peak within 1.15 times the cap plus 50 MB.
var (
	// Garbage is the uncollected garbage that the promise has room for.
	Garbage = Share{1, 16, 10 << 20}
)

package budget

// Share is a part of a budget: a fraction of its limit, plus a fixed number of
// bytes so that small caps leave enough to work with.
type Share struct{ numerator, denominator, extra int64 }

// Of returns the bytes of this share under the given limit.
func (s Share) Of(limit int64) int64 { return limit/s.denominator*s.numerator + s.extra }

// fixed returns the share that is so many bytes under any limit.
func fixed(bytes int64) Share { return Share{0, 1, bytes} }

// All is for a part that has no limit of its own, and serves to count some bytes apart.
var All = Share{1, 1, 0}

// The shares of a run.
var (
	// Tiles is what the tile engine may hold. The other half is for a copy of
	// its cells, which is about as large while it is being made.
	Tiles = Share{1, 2, 0}
	// BoundedTiles replaces Tiles on a bounded grid, and BoundedPlane is for
	// running such a grid as the plane. Both leave a fifth for the earlier
	// generation that is kept to find a cycle.
	BoundedTiles = Share{2, 5, 0}
	BoundedPlane = Share{4, 5, 0}
	// CrowdingEngine is the size from which HashLife leaves a trial too little room.
	// A HashLife that is larger, and too slow, drops its results before a trial.
	CrowdingEngine = Share{1, 2, 0}
	// BesideIdleEngine is the most that a run may hold, in all, and still keep the
	// results of a HashLife that is not running. It leaves the tiles room to grow.
	BesideIdleEngine = Share{1, 4, 0}
	// FallbackCopy is the largest pattern that HashLife takes over when tiles run out
	// of memory. A larger one repeats too little for HashLife to get far.
	FallbackCopy = Share{1, 8, 0}
	// EstimatedCopy is the size up to which a copy is not worth measuring exactly:
	// an overestimate then costs a trial little of its room.
	EstimatedCopy = Share{1, 16, 0}
	// DroppedCopy is the size from which a dropped copy is reported to the
	// program. It is about half of Garbage.
	DroppedCopy = Share{1, 32, 4 << 20}
)

// The shares of HashLife.
var (
	// Nodes is for the nodes and their indexes. The rest is for a copy of the
	// cells, and results are dropped to make room for a larger copy.
	Nodes = Share{3, 4, 0}
	// RoomyNodes is the share of Nodes that a collection aims to keep at most, so
	// that each collection frees as much as it had to mark.
	RoomyNodes = Share{1, 2, 0}
	// CrowdedNodes is the share of Nodes beyond which a jump would do little but collect.
	CrowdedNodes = Share{3, 4, 0}
	// UncheckedCopy is the size up to which a copy surely fits beside the nodes
	// that it is made from, since those are smaller than their copies.
	UncheckedCopy = Share{1, 2, 0}
	// CopyCache is for the nodes that one copy keeps for the next to share. It is
	// half of what Nodes leaves.
	CopyCache = Share{1, 8, 0}
	// Frames is for the recursion's frames, which matter only under a root that is
	// thousands of levels tall. It comes out of the margin of the process.
	Frames = Share{1, 16, 8 << 20}
)

// The shares of reading and writing files.
var (
	// Zip is for an archive, which is held in memory beside the pattern read from it.
	Zip = Share{1, 2, 0}
	// Writer is what a writer may take beside engines that fill the cap. It
	// comes out of the margin between the cap and the promised peak of the process.
	Writer = Share{1, 20, 4 << 20}
	// CheckpointReader is for reading a run's checkpoint, before any engine holds
	// memory. It reaches into the margin of the process, because a chaotic pattern
	// takes a little more as the lines of a macrocell file than in the engine that saved it.
	CheckpointReader = Share{9, 8, 8 << 20}
)

// The shares of analysis.
var (
	// KeptGenerations is for the earlier generations that a search keeps, to go back to.
	KeptGenerations = Share{1, 8, 0}
	// SettleSearch is for the engine that runs furthest ahead in the search for a
	// fate, and Jump for one that makes a single jump beside it, as in a bisection.
	SettleSearch = Share{1, 2, 0}
	Jump         = Share{1, 2, 0}
	// CycleSearch is for the engine that looks for a cycle, which runs far less far ahead.
	CycleSearch = Share{1, 4, 0}
	// CoreSearch is for the tiles that are run to find the period of a large emitter.
	CoreSearch = Share{1, 8, 0}
	// Separation is for the lists of cells while a generation is separated into
	// objects. They hold the same cells as an Observer.
	Separation = Share{1, 4, 0}
	// Observer is for the tiles of one pattern whose every generation is looked
	// at. Measuring an oscillator's volatility takes three of them at once.
	Observer = Share{1, 4, 0}
	// ReadAhead is for the patterns that wait for their turn when many are identified.
	ReadAhead = Share{1, 8, 0}
	// Phases is for the cells of all the phases of one object, the largest thing that analysis keeps.
	Phases = Share{1, 2, 0}
)

// The shares of a census and of pictures.
var (
	// CensusCaches is for the boards and caches of a census's threads, whose number it
	// limits. The rest is for the soups that outgrow a board.
	CensusCaches = Share{1, 2, 0}
	// Picture is for the frames of a GIF that are held at once, or the paths of an
	// SVG. The engine that computes the frames has the rest.
	Picture = Share{1, 2, 4 << 20}
)

// Listed is for the list of a needle's matches. The rest is for the pattern and the tree of its matches.
var Listed = Share{1, 2, 0}

// The shares of a viewer.
var (
	// ViewerHistory is the part of a player's memory for undo and keyframes. The
	// engine has the rest, since the history can forget and the engine cannot.
	ViewerHistory = Share{1, 4, 0}
	// ViewerTask is for each of the two things that a viewer may do
	// beside playing: reading or writing a file, and identifying or animating.
	// With ViewerTabs, that leaves the player over half of the cap.
	ViewerTask = Share{1, 8, 0}
	// ViewerTabs is the most that is set aside for the pictures of the browser's tabs.
	ViewerTabs = Share{1, 8, 0}
)

// The shares of the command's process. It promises a peak within 1.15 times the cap plus 50 MB.
var (
	// Garbage is the uncollected garbage that the promise has room for.
	Garbage = Share{1, 16, 10 << 20}
	// GoRuntime is for all that Go's runtime holds. The rest of the promise is for the
	// program's code, about 15 MB, and for the runtime's overshoot. The engines' own
	// memory is outside Go's count, so this limit bounds only the work on Go's heap.
	GoRuntime = Share{9, 8, 22 << 20}
)

// Package census runs random soups and counts the objects that they leave.
//
// The soups and the objects' codes are those of apgsearch, so a result can be
// set beside Catagolue's. It depends only on the rule, the symmetry, the seed and
// the number of soups: never on threads, the CPU, or interruptions.
package census

import (
	"context"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/census/tally"
)

// MaxSoups is the number of soups in the largest census.
const MaxSoups int64 = tally.MaxSoups

// ErrCheckpoint is the error for a checkpoint file that is damaged, belongs to another
// census, or has gone further than the soups asked for. The file is left as it is.
// Test for it with [errors.Is].
var ErrCheckpoint = tally.ErrCheckpoint

// Options are the settings of a census. The zero value is right for most uses.
type Options struct {
	// Seed is the root of the soups' ids: soup 12 of the seed "a" is
	// [life.Soup]("a12"). If it is empty, the checkpoint's is used, or else one
	// is chosen at random.
	Seed string
	// Rule may be any two-state rule without B0 on the unbounded plane, and a History
	// rule counts as its base rule. Any other is [life.ErrUnsupportedRule].
	Rule life.Rule
	// Threads is the number of goroutines that run soups; 0 means GOMAXPROCS.
	Threads int
	// Checkpoint names a file that is kept up to date, and from which the
	// census goes on if it exists. A finished census can go on to more soups.
	Checkpoint string
	// CheckpointEvery is the time between saves; 0 means a second, or longer if saving
	// is slow. The checkpoint is also saved when Run is canceled or ends.
	CheckpointEvery time.Duration
	// Progress, if set, is told how many soups have been counted, about ten
	// times a second, on the goroutine that called Run.
	Progress func(soups int64)
	// Started, if set, is called once, before Progress. It is told the seed in
	// use and how many soups the checkpoint has already counted.
	Started func(seed string, soups int64)
	// Memory, if above 0, is about the most bytes that the threads hold, apart from the
	// totals. A small cap runs fewer threads, and a soup that does not fit in it is
	// [life.ErrOutOfMemory]. The cap never changes a result.
	Memory int64
	// Symmetry is one of [life.SoupSymmetries]; "" means C1, which is none. A checkpoint
	// belongs to one symmetry.
	Symmetry string
}

// Result is what the soups left. As JSON it is what `life census --json` prints.
type Result struct {
	Rule  string `json:"rule"`
	Seed  string `json:"seed"`
	Soups int64  `json:"soups"`
	// Objects has the count of each apgcode. Growth has a code that starts with
	// yl or zz_, and a soup that could not be classified is PATHOLOGICAL.
	Objects map[string]int64 `json:"objects"`
	// Samples has, for each apgcode, the ten lowest numbers of soups that leave it.
	Samples map[string][]int64 `json:"samples"`
	// Longest has the ten soups that took longest to settle or die, the longest first.
	// Soups with equal lifespans are in order of their numbers.
	Longest []Lifespan `json:"longest_lived"`
	// Symmetry is that of the soups, and "" for C1.
	Symmetry string `json:"symmetry,omitempty"`
}

// Lifespan is a soup's number, and the first generation in which it is only
// still lifes, oscillators and escaping ships.
type Lifespan = struct {
	Soup        int64 `json:"soup"`
	Generations int64 `json:"lifespan"`
}

// Run takes a census of the soups numbered from 0 to soups-1, where soups is at most
// [MaxSoups]. If ctx is done first, Run saves the checkpoint and returns ctx's error.
func Run(ctx context.Context, soups int64, options Options) (Result, error) {
	state, err := tally.Open(soups, tally.Options(options))
	if err != nil {
		return Result{}, err
	}
	result, err := state.Run(ctx, tally.Locally(options.Threads))
	return Result(result), err
}

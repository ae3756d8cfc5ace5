package life

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/geom"
)

// progressInterval is the rate that [Options.Progress] promises.
const progressInterval = time.Second / 10

// segmentedRun takes a universe to a generation in several advances, with a stop
// between them to take a sample or save a checkpoint. [Options.Progress] is told
// about the whole run, and not about each segment.
type segmentedRun struct {
	universe *Universe
	from, to *big.Int
	done     float64   // the Progress.Done that was last reported
	reported time.Time // when that was
}

func newSegmentedRun(u *Universe, to *big.Int) *segmentedRun {
	return &segmentedRun{universe: u, from: u.Generation(), to: to, reported: time.Now()}
}

// advanceTo runs one segment, which ends at the given generation.
func (r *segmentedRun) advanceTo(ctx context.Context, generation *big.Int) error {
	u := r.universe
	start := u.Generation()
	length := geom.Sub(generation, start)
	report := u.options.Progress
	if report == nil || length.Sign() <= 0 {
		return u.AdvanceBig(ctx, length)
	}

	u.options.Progress = func(at Progress) {
		done := r.fraction(geom.Sub(start, r.from)) + r.fraction(length)*at.Done
		// A segment can end in the middle of a step, whose work is then lost. Done must not fall.
		r.done = min(max(r.done, done), 1)
		r.reported = time.Now()
		report(Progress{Generation: at.Generation, Done: r.done})
	}
	defer func() { u.options.Progress = report }()
	// The engines report only on long advances, so a run of short segments has to report here.
	if time.Since(r.reported) >= progressInterval {
		u.options.Progress(Progress{Generation: u.Generation()})
	}
	return u.AdvanceBig(ctx, length)
}

// fraction returns what part of the whole run so many generations are.
func (r *segmentedRun) fraction(generations *big.Int) float64 {
	fraction, _ := new(big.Rat).SetFrac(generations, geom.Sub(r.to, r.from)).Float64()
	return fraction
}

package engine

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/yield"
)

// HashLife meets every combination of the phases of nearby oscillators. With many different
// periods there are too many, and its time grows with the generations although nothing new
// happens. So a long run now and then asks whether its end can be calculated object by object.

// Extrapolator returns the cells that p has n generations later, if it can tell without running them.
type Extrapolator func(ctx context.Context, p pattern.Pattern, n *big.Int, memory *budget.Budget) (later pattern.Pattern, ok bool)

// These constants were set by hand. They affect only the time that a run takes.
const (
	// The first attempt comes after firstExtrapolation, and another each time the run has doubled in length.
	firstExtrapolation = 200 * time.Millisecond
	// An attempt may take one part in extrapolationShare of the time so far.
	extrapolationShare = 8
	// One attempt may come sooner, and take earlyExtrapolation, which is enough for some thousands of cells.
	// It needs a population within steadyGrowth of the last copy's, since what grows is not periodic.
	earlyExtrapolation = 15 * time.Millisecond
	steadyGrowth       = 1.25
	// A run will soon end anyway if it has less left than farFactor times what its engines have made.
	farFactor = 16
	// mostExtrapolated cells take some milliseconds to list, which cannot be canceled.
	mostExtrapolated = 1 << 18
)

// recombining is an engine that can tell when its work grows although it meets few new cells.
type recombining interface {
	recombines() bool
}

// recombinationDetector watches for jumps that take ever more work but find few new leaves. An
// oscillator alone costs the same at every jump that is longer than its period.
type recombinationDetector struct {
	longest     int   // the longest jump so far
	lastResults int64 // of the first jump of that size
	inRow       int   // for how many sizes in a row the work has grown in that way
}

// These were set by hand, to tell the collections of oscillators among Golly's patterns from its guns.
const (
	recombiningGrowth = 1.25 // the least factor by which the results grow from one size of jump to the next
	resultsPerLeaf    = 8    // the fewest results for each new leaf
	recombiningJumps  = 3    // for how many sizes in a row both must hold
)

// jumped records a jump that computed so many results, and added so many leaves.
func (d *recombinationDetector) jumped(jump int, results, leaves int64) {
	if jump <= d.longest {
		return
	}
	d.inRow++
	if float64(results) < recombiningGrowth*float64(d.lastResults) || results < resultsPerLeaf*leaves {
		d.inRow = 0
	}
	d.longest, d.lastResults = jump, results
}

func (d *recombinationDetector) recombines() bool { return d.inRow >= recombiningJumps }

// nextExtrapolation returns how long to try now to calculate the generations that are left, or 0.
func (r *Runner) nextExtrapolation(left *big.Int) time.Duration {
	p := &r.policy
	if r.options.Extrapolate == nil || !r.kind.memoizes() || !r.copy.Rule().Plain() ||
		geom.Float(left) < farFactor*geom.Float(geom.Sub(r.generation, r.opened)) {
		return 0
	}
	length, most := p.running/extrapolationShare, float64(mostExtrapolated)
	if p.running < max(firstExtrapolation, 2*p.extrapolatedAt) {
		if e, ok := r.current.(recombining); !ok || p.extrapolated || !e.recombines() {
			return 0
		}
		length, most = earlyExtrapolation, min(most, steadyGrowth*p.population)
	}
	p.extrapolated, p.extrapolatedAt = true, p.running
	if geom.Float(r.Population()) > most {
		return 0
	}
	return length
}

// extrapolate makes all the generations that are left, or none. After the former no engine is open.
func (r *Runner) extrapolate(ctx context.Context, left *big.Int, length time.Duration) {
	ctx, cancel := yield.WithTimeout(ctx, length)
	defer cancel()
	p, err := r.cells(ctx)
	if err != nil {
		return
	}
	copyBytes := r.copyBytes(p)
	r.dropCopy()
	defer r.freeGarbage(copyBytes)
	later, ok := r.options.Extrapolate(ctx, p, left, r.memory.UpTo(max(r.memory.Free()-copyBytes, 0)))
	if !ok {
		return
	}
	r.count(left)
	r.copy, r.hasCells = p.WithCells(later).WithGeneration(r.generation), true
	r.current.Close()
	r.current = nil
	r.closeIdle()
}

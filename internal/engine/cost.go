package engine

import (
	"context"
	"math/big"
	"time"
)

// counting is an engine that counts its work, in units that each take about the same time.
type counting interface {
	work() int64
}

func (t tiles) work() int64 { return t.Visits() }

func (h *hash) work() int64 { return h.Computed() }

const (
	// stepWork stands for what a step does besides the work that is counted.
	stepWork = 256
	// unitRise is the most by which the time of a unit rises from one step to the next.
	unitRise = 1.5
)

// unitTimes has the nanoseconds that a unit of each engine's work has lately taken. They
// differ with the machine, the rule and the threads, so the table has only their first values.
type unitTimes map[Kind]float64

// cost returns the time that a step is charged. That is the time it took, unless its work
// accounts for far less. So a step during which the process was not running misleads
// no choice, while a lasting change of speed is followed within a few steps.
func (u unitTimes) cost(kind Kind, work int64, took time.Duration) time.Duration {
	unit, ok := u[kind]
	if !ok {
		unit = float64(engines[kind].unitTime)
	}
	units := float64(work + stepWork)
	cost := min(float64(took), units*unit*unitRise)
	if work >= stepWork && took > 0 { // a browser's clock may be too coarse to time a step
		u[kind] = cost / units
	}
	return time.Duration(cost)
}

// timeStep makes a step of an engine, and returns its generations and the time that it is charged.
func (r *Runner) timeStep(ctx context.Context, kind Kind, e engine, n *big.Int, slice time.Duration, progress stepProgress) (*big.Int, time.Duration, error) {
	counter, counts := e.(counting)
	var before int64
	if counts {
		before = counter.work()
	}
	start := r.now()
	made, err := e.step(ctx, n, slice, progress)
	took := r.now.since(start)
	if counts {
		took = r.unitTimes.cost(kind, counter.work()-before, took)
	}
	return made, took, err
}

package identify

import (
	"errors"

	"github.com/boundless-life/life/internal/engine/tile"
)

// These round numbers bound the time spent on statistics, which for a long period
// would otherwise far exceed that of its proof. They count work, not seconds, so
// that a pattern gets the same answer on every machine.
const (
	// maxStatsWork is the most visits to tiles for a period above shortPeriod.
	maxStatsWork = 1 << 23
	// trialSpan is how many generations are run to estimate the visits of a whole period.
	trialSpan = 32
)

var errPeriodTooLong = errors.New("too long to follow cell by cell")

// statsRun runs the pattern from its start, and gathers the statistics of every
// generation. It must be closed.
type statsRun struct {
	*tile.Recorder
	search *search
	// stride is how many generations to ask of the recorder next.
	stride int64

	firstPopulation, minPopulation, maxPopulation int64
}

func (s *search) newStatsRun() (*statsRun, error) {
	recorder, err := s.analyzer.NewRecorder(s.start, s.options.Threads)
	if err != nil {
		return nil, err
	}
	first := recorder.Population
	return &statsRun{Recorder: recorder, search: s, stride: 1, firstPopulation: first, minPopulation: first, maxPopulation: first}, nil
}

// stepToward makes a few generations. It does not pass the generation given, nor
// one that is empty or has the first population.
func (run *statsRun) stepToward(generation int64) error {
	run.search.fate.Reach(run.Generation)
	populations, err := run.Round(int(min(run.stride, generation-run.Generation)), 0, run.firstPopulation)
	if err != nil {
		return err
	}
	for _, population := range populations {
		run.notePopulation(population)
	}
	// A round that stops early is computed twice, so the stride stays short while
	// stops are frequent, and doubles when there was none.
	run.stride = int64(len(populations))
	if run.Population != run.firstPopulation {
		run.stride = min(2*run.stride, tile.MaxStride)
	}
	return nil
}

func (run *statsRun) notePopulation(population int64) {
	run.minPopulation = min(run.minPopulation, population)
	run.maxPopulation = max(run.maxPopulation, population)
}

// tooLong reports whether to give up on running a whole period.
func (run *statsRun) tooLong(period int64) bool {
	if run.search.bounded && period > maxBoundedPeriod {
		return true
	}
	return period > shortPeriod && run.Generation >= trialSpan && run.Work/run.Generation > maxStatsWork/period
}

// stats returns the statistics of one period of a periodic result. run is nil,
// or has already made that period.
func (s *search) stats(r *Result, run *statsRun) (_ *Stats, err error) {
	if run == nil {
		run, err = s.newStatsRun()
		if err != nil {
			return nil, err
		}
		defer run.Close()
	}
	for run.Generation < r.Period {
		if run.tooLong(r.Period) {
			return nil, errPeriodTooLong
		}
		if err := run.stepToward(r.Period); err != nil {
			return nil, err
		}
	}
	stats := &Stats{MinPopulation: run.minPopulation, MaxPopulation: run.maxPopulation, Heat: float64(run.Flips) / float64(r.Period)}
	stats.Width, stats.Height = run.Box.Size()
	if r.Fate == Oscillator {
		if err := s.addVolatility(stats, run.Mask(), r.Period); err != nil {
			return nil, err
		}
	}
	return stats, nil
}

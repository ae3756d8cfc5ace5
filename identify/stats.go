package identify

import (
	"errors"

	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/geom"
)

// These round numbers bound the time spent on statistics, which for a long period
// would otherwise far exceed that of its proof. They count work, not seconds, so
// that a pattern gets the same answer on every machine.
const (
	// maxStatsWork is the most visits to tiles for a period above shortPeriod.
	maxStatsWork = 1 << 23
	// trialSpan is how many generations are run to estimate the visits of a whole period.
	trialSpan = 32
	// maxBoundedPeriod is the longest period that is followed on a bounded grid,
	// where each generation is copied out of an engine.
	maxBoundedPeriod = 1 << 15
)

var errPeriodTooLong = errors.New("too long to follow cell by cell")

// statsRun runs the pattern from its start, and gathers the statistics of every
// generation. It must be closed.
type statsRun struct {
	*gridObserver
	// recorder steps the same observer faster. It is nil on a bounded grid.
	recorder *tile.Recorder
	// stride is how many generations to ask of the recorder next.
	stride int64

	firstPopulation, minPopulation, maxPopulation int64
	// box holds the generations before the current one.
	box geom.Box
}

func (s *search) newStatsRun() (*statsRun, error) {
	run := &statsRun{stride: 1}
	if s.bounded {
		observer, err := s.observe(s.start)
		if err != nil {
			return nil, err
		}
		run.gridObserver = observer
	} else {
		recorder, err := s.analyzer.NewRecorder(s.start, s.options.Threads)
		if err != nil {
			return nil, err
		}
		run.recorder = recorder
		run.gridObserver = &gridObserver{Observer: recorder.Observer, search: s}
	}
	run.firstPopulation, run.minPopulation, run.maxPopulation = run.Population, run.Population, run.Population
	bounds := s.start.Bounds()
	run.box = geom.Cell{X: bounds.X.Int64(), Y: bounds.Y.Int64()}.Box()
	return run, nil
}

// stepToward makes a few generations. It does not pass the generation given, nor
// one that is empty or has the first population.
func (run *statsRun) stepToward(generation int64) error {
	if run.recorder == nil {
		run.box = run.Extend(run.box)
		err := run.step()
		run.notePopulation(run.Population)
		return err
	}
	run.search.fate.Reach(run.Generation)
	populations, err := run.recorder.Round(int(min(run.stride, generation-run.Generation)), 0, run.firstPopulation)
	if err != nil {
		return err
	}
	for _, population := range populations {
		run.notePopulation(population)
	}
	run.box = run.recorder.Box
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
		defer run.close()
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
	stats.Width, stats.Height = run.box.Size()
	if r.Fate == Oscillator {
		if err := s.addVolatility(stats, run.Mask(), r.Period); err != nil {
			return nil, err
		}
	}
	return stats, nil
}

package object

import (
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// FindPeriod steps an observer that has just been loaded, until its first cells
// are back. It returns how far they have moved, and the observer's generation is
// then the period. The error is [ErrNotPeriodic] if the cells die out, or have not
// returned by generation maxPeriod.
//
// step advances the observer. It may make several generations at once, if it
// passes neither maxPeriod nor a generation with the first population.
func FindPeriod(run *tile.Observer, maxPeriod int64, step func() error) (move geom.Cell, err error) {
	if run.Population == 0 {
		return move, ErrNotPeriodic
	}
	first := run.Mark()
	for run.Generation < maxPeriod && run.Population > 0 {
		if err := step(); err != nil {
			return move, err
		}
		if move, ok := run.Repeats(first); ok {
			return move, nil
		}
	}
	return move, ErrNotPeriodic
}

// Track returns a shape, taken whole, as an object. It fails with
// [ErrNotPeriodic] unless the shape returns within maxPeriod generations.
func (an *Analyzer) Track(s Shape, maxPeriod int64) (*Object, error) {
	defer an.phases.Close()
	return an.track(s, maxPeriod, Forever)
}

// track is Track that also gives up after so much [tile.Observer.Work].
func (an *Analyzer) track(s Shape, maxPeriod, maxWork int64) (*Object, error) {
	run := an.scratch
	if err := run.Load(s); err != nil {
		return nil, err
	}
	move, err := FindPeriod(run, maxPeriod, func() error {
		if run.Work >= maxWork {
			return ErrNotPeriodic
		}
		return run.Step()
	})
	if err != nil {
		return nil, err
	}
	return an.newObject(s, run.Generation, move)
}

// newObject collects the phases of a shape whose period and move are known.
func (an *Analyzer) newObject(s Shape, period int64, move geom.Cell) (*Object, error) {
	o := &Object{Period: period, Move: move, Phases: []Shape{s}, envelope: s}
	if period > 1 {
		run := an.scratch
		if err := run.Load(s); err != nil {
			return nil, err
		}
		run.KeepEnvelope()
		stored := run.Population
		for range period - 1 {
			if err := run.Step(); err != nil {
				return nil, err
			}
			stored += run.Population
			if stored > an.maxCells {
				return nil, an.errTooManyCells()
			}
			if err := an.phases.Reserve(run.Population * cellBytes); err != nil {
				return nil, err
			}
			o.Phases = append(o.Phases, run.Cells())
		}
		o.envelope = run.Envelope()
	}
	o.box = o.envelope.Box()
	return o, nil
}

// AdvanceFunc returns p, n generations later.
type AdvanceFunc func(p pattern.Pattern, n int64) (pattern.Pattern, error)

// Returns reports whether p has the same states n generations later, and how far
// they have moved. On a bounded grid the cells must be in the same place. If the
// rule strobes the background must be back too, so n must be even.
func Returns(p pattern.Pattern, n int64, advance AdvanceFunc) (move geom.Cell, ok bool, err error) {
	if p.Rule().Strobes() && n%2 == 1 {
		return move, false, nil
	}
	later, err := advance(p, n)
	if err != nil {
		return move, false, err
	}
	if p.Rule().Grid().Bounded() {
		return move, later.Equal(p), nil
	}
	from, to := p.StateBounds(), later.StateBounds()
	dx, dy := geom.Sub(to.X, from.X), geom.Sub(to.Y, from.Y)
	return geom.Cell{X: dx.Int64(), Y: dy.Int64()}, later.Equal(p.Move(dx, dy)), nil
}

// LeastPeriod returns p's period and its move in one period, if the period
// divides n. Otherwise the period returned is 0. It makes a few jumps and looks
// at no generation between them, so n may be huge.
func LeastPeriod(p pattern.Pattern, n int64, advance AdvanceFunc) (period int64, move geom.Cell, err error) {
	move, ok, err := Returns(p, n, advance)
	if !ok || err != nil {
		return 0, move, err
	}
	for _, prime := range geom.PrimeFactors(n) {
		// If the period is n/parts, then parts divides the move as well as n.
		parts := int64(1)
		for common := divisorOf(move, n); common%prime == 0; common /= prime {
			parts *= prime
		}
		// The shortest jump is the cheapest, so it is tried first.
		for ; parts > 1; parts /= prime {
			_, ok, err := Returns(p, n/parts, advance)
			if err != nil {
				return 0, move, err
			}
			if ok {
				break
			}
		}
		n /= parts
		move = geom.Cell{X: move.X / parts, Y: move.Y / parts}
	}
	return n, move, nil
}

// divisorOf returns the greatest number that divides a time and both coordinates of a move.
func divisorOf(move geom.Cell, time int64) int64 {
	return geom.GCD(time, geom.GCD(max(move.X, -move.X), max(move.Y, -move.Y)))
}

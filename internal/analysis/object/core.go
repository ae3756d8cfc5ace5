package object

import (
	"errors"
	"slices"

	"github.com/boundless-life/life/internal/geom"
)

// These round numbers bound the work of [Analyzer.EmitterOfPeriod], and never make a result wrong.
const (
	// maxTrims is how often the cells that do not return are taken away from a core.
	maxTrims = 6
	// maxLoosePeriod is the longest period of the objects beside a core. It allows for Corderships, at 96.
	maxLoosePeriod = 256
	// maxCoreCells bounds the cells in all the phases of a core that are listed for a proof.
	maxCoreCells = 1 << 26
	// moveSamples is how many cells are followed to tell how far a core has moved.
	moveSamples = 64
)

// EmitterOfPeriod is [Analyzer.FindEmitter] for a core that is large or has a long period.
// It needs a multiple of that period, and finds only orthogonal and diagonal moves.
//
// It follows no ancestry, and compares only generations a period apart. The core is all
// that returns, which includes the regular part of its output. If the core's phases are too
// many to list, it has just the first: see [Emitter.Complete].
func (an *Analyzer) EmitterOfPeriod(cells Shape, period int64, advance AdvanceFunc) (*Emitter, error) {
	defer an.phases.Close()
	f := coreFinder{an, advance}
	later, err := f.after(cells, period)
	if err != nil {
		return nil, err
	}
	move := likeliestMove(cells, later, period)
	core, later, err := f.trim(cells, later, period, move)
	if err != nil {
		return nil, err
	}
	parts, err := f.periodsWithin(core, later, period, move)
	if err == nil && parts > 1 {
		period /= parts
		move = geom.Cell{X: move.X / parts, Y: move.Y / parts}
		core, later, err = f.trim(cells, nil, period, move)
	}
	if err != nil {
		return nil, err
	}

	e := &Emitter{span: maxLoosePeriod}
	emitted, err := an.separateLoose(later.without(core.Moved(move)))
	if err != nil {
		return nil, err
	}
	e.setEmits(emitted, period)
	if len(core) < len(cells) {
		e.others, err = an.separateLoose(cells.without(core))
		if err != nil {
			return nil, err
		}
	}
	if int64(len(later)) > min(maxCoreCells, an.maxCells)/period {
		e.Core = &Object{Period: period, Move: move, Phases: []Shape{core}}
		return e, nil
	}
	e.Core, err = an.newObject(core, period, move)
	return e, err
}

// separateLoose separates cells that are beside a core. A ship may trail a dying spark that it
// never comes near again, and that looks like no object alone. So the cells are also tried as one.
func (an *Analyzer) separateLoose(cells Shape) ([]*Object, error) {
	objects, err := an.separate(cells, maxLoosePeriod)
	if !errors.Is(err, ErrNotPeriodic) {
		return objects, err
	}
	whole, err := an.track(cells, maxLoosePeriod, Forever)
	if err != nil {
		return nil, err
	}
	return an.split(nil, whole)
}

// Complete reports whether the core has all its phases. If not, nothing can be
// proved, and only the core's period, move and first phase may be used.
func (e *Emitter) Complete() bool { return int64(len(e.Core.Phases)) == e.Core.Period }

// likeliestMove returns the move that takes the most of some sampled cells to later ones.
func likeliestMove(cells, later Shape, period int64) (best geom.Cell) {
	fewest := moveSamples / 2
	for distance := range period + 1 {
		for direction := range int64(9) {
			move := geom.Cell{X: direction%3 - 1, Y: direction/3 - 1}.Mul(distance)
			if distance > 0 && move == (geom.Cell{}) {
				continue
			}
			misses := 0
			for i := 0; i < moveSamples && misses < fewest; i++ {
				if _, ok := later.search(cells[i*len(cells)/moveSamples].Add(move)); !ok {
					misses++
				}
			}
			if misses < fewest {
				best, fewest = move, misses
			}
		}
	}
	return best
}

type coreFinder struct {
	*Analyzer
	advance AdvanceFunc
}

func (f coreFinder) after(cells Shape, generations int64) (Shape, error) {
	p, err := f.advance(cells.Pattern().WithRule(f.rule), generations)
	if err != nil {
		return nil, err
	}
	if p.Mass() > float64(f.maxCells) {
		return nil, f.errTooManyCells()
	}
	return ShapeOf(p), nil
}

// trim returns the part of the cells that, run alone, returns with more, and what it
// becomes. later is nil, or what all the cells become.
func (f coreFinder) trim(cells, later Shape, period int64, move geom.Cell) (core, _ Shape, err error) {
	core = cells
	for range maxTrims {
		if later == nil {
			later, err = f.after(core, period)
			if err != nil {
				return nil, nil, err
			}
		}
		// A cell of an object may return by chance, so the cells within reach of a lost one go too.
		labels, count := components(core, reach).number()
		groups := slices.DeleteFunc(distribute(core, labels, count), func(group Shape) bool { return !later.contains(group, move) })
		if len(groups) == count && len(later) > len(core) {
			return core, later, nil
		}
		if len(groups) == count || len(groups) == 0 {
			break
		}
		core, later = union(groups...), nil
	}
	return nil, nil, ErrNotPeriodic
}

// periodsWithin returns how many of the core's least periods make up the one given. It
// goes on from the later cells, whose output reaches far enough to cover the core's.
func (f coreFinder) periodsWithin(core, later Shape, period int64, move geom.Cell) (parts int64, err error) {
	parts = 1
	common := divisorOf(move, period)
	for _, prime := range geom.PrimeFactors(common) {
		for more := parts * prime; common%more == 0; more *= prime {
			next, err := f.after(later, period/more)
			if err != nil {
				return 0, err
			}
			if !next.contains(core, move.Add(geom.Cell{X: move.X / more, Y: move.Y / more})) {
				break
			}
			parts = more
		}
	}
	return parts, nil
}

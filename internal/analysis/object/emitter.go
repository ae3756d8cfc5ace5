package object

import (
	"errors"
	"math"
	"math/big"

	"github.com/boundless-life/life/internal/geom"
)

// Emitter is a gun, a puffer or a rake: a core that returns every period,
// perhaps moved, with some objects more than it had.
type Emitter struct {
	// Start is how long after the given cells time 0 is.
	Start int64
	// Core is what returns. Its phases include objects that are on their way out.
	Core *Object
	// Emits is what the core has added at the end of the first period.
	Emits []*Object

	others []*Object // all else at time 0: what was emitted before, and debris
	span   int64     // for so long the others are known not to disturb each other
}

// Others returns the objects beside the core at time 0: its earlier output, and debris.
func (e *Emitter) Others() []*Object { return e.others }

// FindEmitter finds the one core that is at work among cells, if all else is
// objects. Its period must be at most span and divide 12·span; failing that the
// error is [ErrNotPeriodic]. Whether it will work forever is for [Analyzer.CheckCollisions] to say.
func (an *Analyzer) FindEmitter(cells Shape, span int64) (*Emitter, error) {
	warmUp := (span + 1) / 2
	p, err := an.peel(cells, warmUp, span)
	if err != nil {
		return nil, err
	}
	if len(p.rest) == 0 {
		return nil, ErrNotPeriodic
	}
	f := an.NewObserver()
	f.Load(p.cells)
	for period := int64(1); period <= span; period++ {
		if err := f.Step(); err != nil {
			return nil, err
		}
		if 12*span%period != 0 {
			continue
		}
		later, first := f.Shape(), p.rest[0]
		for _, image := range later.within(geom.Box{Min: first, Max: first}.Grow(period), math.MaxInt) {
			if move := image.Sub(first); later.contains(p.rest, move) {
				e := &Emitter{Start: warmUp, span: span}
				if err := an.assemble(e, p, period, move); !errors.Is(err, ErrNotPeriodic) {
					return e, err
				}
			}
		}
	}
	return nil, ErrNotPeriodic
}

// assemble fills in e, if the core, taken alone, really has the period and the move.
func (an *Analyzer) assemble(e *Emitter, p *peeled, period int64, move geom.Cell) error {
	feeding, others := p.feeders(period, move)
	core := union(p.rest, Compose(feeding, 0))
	later, err := an.Advance(core, period)
	if err != nil {
		return err
	}
	if len(later) <= len(core) || !later.contains(core, move) {
		return ErrNotPeriodic
	}
	emitted, err := an.Separate(later.without(core.Moved(move)), e.span)
	if err != nil {
		return err
	}
	for _, o := range emitted {
		e.Emits = append(e.Emits, o.later(period, geom.Cell{}))
	}
	e.others = others
	e.Core, err = an.record(core, period, move)
	return err
}

// CoreBox returns the box that a core covers in its first period, leaving out
// each object that it emits from the moment that is clear of it.
func (e *Emitter) CoreBox() geom.Box {
	leaving := make([]Shape, e.Core.Period)
	for _, o := range e.Emits {
		for t := e.Core.Period - 1; t > -4*e.span; t-- {
			phase, offset := e.Core.place(t)
			cells := o.At(t).Moved(offset.Mul(-1))
			around := e.Core.Phases[phase].within(cells.Box().Grow(reach), len(cells)+1)
			if len(around) != len(cells) || !around.contains(cells, geom.Cell{}) {
				break
			}
			leaving[phase] = append(leaving[phase], cells...)
		}
	}
	var corners []geom.Cell
	for i, phase := range e.Core.Phases {
		if staying := phase.without(Sorted(leaving[i])); len(staying) > 0 {
			box := staying.Box()
			corners = append(corners, box.Min, box.Max)
		}
	}
	return Sorted(corners).Box()
}

// Population returns how many cells there are at a time, if nothing is disturbed.
func (e *Emitter) Population(t int64) *big.Int {
	size := func(o *Object, t int64) *big.Int {
		phase, _ := o.place(t)
		return big.NewInt(int64(len(o.Phases[phase])))
	}
	total := size(e.Core, t)
	for _, o := range e.others {
		total.Add(total, size(o, t))
	}
	copies := t / e.Core.Period
	for _, o := range e.Emits {
		// Copies that are o.Period apart in the stream are in the same phase.
		for k := range min(o.Period, copies) {
			alike := big.NewInt((copies - k + o.Period - 1) / o.Period)
			total.Add(total, alike.Mul(alike, size(o, t-k*e.Core.Period)))
		}
	}
	return total
}

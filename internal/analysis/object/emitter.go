package object

import (
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/geom"
)

const (
	// periodFactor widens the periods that FindEmitter tries. A caller derives its
	// span from the period of the population's growth, and the cells may take
	// longer than that to return: twice or four times as long if they come back
	// reflected or rotated. Twelve also allows for a factor of three.
	periodFactor = 12
	// maxSpansInCore bounds how many spans before its release CoreBox looks for
	// an emitted object. It is an estimate. Too low a bound only widens the box.
	maxSpansInCore = 4
)

// Emitter is a gun, a puffer or a rake: a core that returns every period,
// perhaps moved, having added some objects.
type Emitter struct {
	// Start is the emitter's time 0, in generations after the cells that it was found in.
	Start int64
	// Core is what returns. Its phases include objects that are on their way out.
	Core *Object
	// Emits is what the core has added at the end of the first period.
	Emits []*Object

	others []*Object // everything else at time 0: earlier output, and debris
	span   int64     // how long the others are known not to disturb each other
}

// Others returns the objects beside the core at time 0: its earlier output, and debris.
func (e *Emitter) Others() []*Object { return e.others }

// FindEmitter finds the core of an emitter among cells, if there is just one and
// everything else is objects. The core's period must be at most span and divide
// 12·span, or else the error is [ErrNotPeriodic]. [Analyzer.CheckCollisions] tells
// whether the emitter will run forever.
func (an *Analyzer) FindEmitter(cells Shape, span int64) (*Emitter, error) {
	defer an.phases.Close()
	warmUp := (span + 1) / 2
	d, err := an.splitOffEmitted(cells, warmUp, span)
	if err != nil {
		return nil, err
	}
	if len(d.active) == 0 {
		return nil, ErrNotPeriodic
	}
	run := an.NewObserver()
	defer run.Close()
	if err := run.Load(d.cells); err != nil {
		return nil, err
	}
	for period := int64(1); period <= span; period++ {
		if err := run.Step(); err != nil {
			return nil, err
		}
		if periodFactor*span%period != 0 {
			continue
		}
		later, err := an.cells(run)
		if err != nil {
			return nil, err
		}
		// If the active cells are back, the first has moved at most one cell a generation.
		first := d.active[0]
		for _, image := range later.within(first.Box().Grow(period), math.MaxInt) {
			move := image.Sub(first)
			if !later.contains(d.active, move) {
				continue
			}
			e := &Emitter{Start: warmUp, span: span}
			if err := an.assemble(e, d, period, move); !errors.Is(err, ErrNotPeriodic) {
				return e, err
			}
		}
	}
	return nil, ErrNotPeriodic
}

// assemble fills in e, if the core, run alone, really has the period and the move.
// The core is the active cells and the streams that run into them.
func (an *Analyzer) assemble(e *Emitter, d *division, period int64, move geom.Cell) error {
	inputs, others := d.inputStreams(period, move)
	core := union(d.active, Compose(inputs, 0))
	later, err := an.Advance(core, period)
	if err != nil {
		return err
	}
	if len(later) <= len(core) || !later.contains(core, move) {
		return ErrNotPeriodic
	}
	emitted, err := an.separate(later.without(core.Moved(move)), e.span)
	if err != nil {
		return err
	}
	e.setEmits(emitted, period)
	e.others = others
	e.Core, err = an.newObject(core, period, move)
	return err
}

// setEmits takes the objects that the core has added, as they were found at the end of its first period.
func (e *Emitter) setEmits(emitted []*Object, period int64) {
	for _, o := range emitted {
		e.Emits = append(e.Emits, o.later(period, geom.Cell{}))
	}
}

// Before returns the cells at a negative time, had the pattern been this emitter already.
// ok is false if it cannot have been, because it had not yet emitted that much.
//
// The core, run backward, takes back a copy of its output each period. A copy that is
// among the other objects would then count twice, and one that is not was never emitted.
// Either way the cells come out right if each is kept when it occurs an odd number of times.
func (e *Emitter) Before(t int64) (cells Shape, ok bool) {
	all := e.Core.At(t)
	periods := -geom.FloorDiv(t, e.Core.Period)
	if periods > int64(len(all)+len(e.others)) {
		return nil, false
	}
	for _, o := range e.others {
		all = append(all, o.At(t)...)
	}
	for k := range periods {
		for _, o := range e.Emits {
			all = append(all, o.repeatedBy(e.Core, -k-1).At(t)...)
		}
	}
	slices.SortFunc(all, geom.Cell.Compare)
	for _, c := range all {
		if n := len(cells); n > 0 && cells[n-1] == c {
			cells = cells[:n-1]
		} else {
			cells = append(cells, c)
		}
	}
	return cells, true
}

// CoreBox returns the box that the core covers in its first period. An emitted
// object is left out from the moment that it is out of reach of the rest.
func (e *Emitter) CoreBox() geom.Box {
	leaving := make([]Shape, e.Core.Period) // the cells to leave out of each phase
	for _, o := range e.Emits {
		// Run the object backward, for as long as the core has it with nothing in reach.
		for t := e.Core.Period - 1; t > -maxSpansInCore*e.span; t-- {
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
	loose := e.LoosePopulation(t)
	return loose.Add(loose, big.NewInt(e.Core.Population(t)))
}

// LoosePopulation is [Emitter.Population] without the core.
func (e *Emitter) LoosePopulation(t int64) *big.Int {
	size := func(o *Object, t int64) *big.Int { return big.NewInt(o.Population(t)) }
	total := new(big.Int)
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

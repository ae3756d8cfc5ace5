package object

import "github.com/boundless-life/life/internal/geom"

// Forever is later than any generation that matters.
const Forever = 1 << 61

// Object is a still life, an oscillator or a spaceship, in its place. Time 0 is
// the generation in which it was found.
type Object struct {
	// Period is the least time after which the same cells return.
	Period int64
	// Move is how far they have moved by then.
	Move geom.Cell
	// Phases are the cells at times 0 to Period-1.
	Phases []Shape

	swept Shape    // the union of the phases
	box   geom.Box // of swept
	// A copy of an object shares all of the above, and differs in these.
	offset geom.Cell
	delay  int64
}

// Track returns a shape, taken whole, as an object. It fails with
// [ErrNotPeriodic] unless the shape returns within maxPeriod generations.
func (an *Analyzer) Track(s Shape, maxPeriod int64) (*Object, error) {
	return an.track(s, maxPeriod, Forever)
}

func (an *Analyzer) track(s Shape, maxPeriod, maxWork int64) (*Object, error) {
	if len(s) == 0 {
		return nil, ErrNotPeriodic
	}
	f := an.scratch
	f.Load(s)
	mark := f.Mark()
	for f.Generation < maxPeriod && f.Work < maxWork && f.Population > 0 {
		if err := f.Step(); err != nil {
			return nil, err
		}
		if move, ok := f.Repeats(mark); ok {
			return an.record(s, f.Generation, move)
		}
	}
	return nil, ErrNotPeriodic
}

// record collects the phases of a shape whose period and move are known.
func (an *Analyzer) record(s Shape, period int64, move geom.Cell) (*Object, error) {
	o := &Object{Period: period, Move: move, Phases: []Shape{s}, swept: s}
	if period > 1 {
		f, stored := an.scratch, int64(len(s))
		f.Load(s)
		f.Sweep()
		for range period - 1 {
			if err := f.Step(); err != nil {
				return nil, err
			}
			if stored += f.Population; stored > an.maxCells {
				return nil, an.errTooManyCells()
			}
			o.Phases = append(o.Phases, f.Shape())
		}
		o.swept = f.Swept()
	}
	o.box = o.swept.Box()
	return o, nil
}

// Moves reports whether o is a spaceship.
func (o *Object) Moves() bool { return o.Move != geom.Cell{} }

// At returns the cells of o, left to itself, at any time, negative ones too.
func (o *Object) At(t int64) Shape {
	phase, offset := o.place(t)
	return o.Phases[phase].Moved(offset)
}

// Population returns the number of cells that o has at a time.
func (o *Object) Population(t int64) int64 {
	phase, _ := o.place(t)
	return int64(len(o.Phases[phase]))
}

// place returns the phase that o has at a time, and how far that has moved.
func (o *Object) place(t int64) (phase int64, offset geom.Cell) {
	t -= o.delay
	cycles := geom.FloorDiv(t, o.Period)
	return t - cycles*o.Period, o.offset.Add(o.Move.Mul(cycles))
}

// later returns a copy of o that does the same after a delay, and elsewhere.
func (o Object) later(delay int64, offset geom.Cell) *Object {
	o.delay, o.offset = o.delay+delay, o.offset.Add(offset)
	return &o
}

// velocity is a move and a time, in lowest terms.
type velocity struct {
	move geom.Cell
	time int64
}

func (o *Object) velocity() velocity {
	d := geom.GCD(geom.GCD(max(o.Move.X, -o.Move.X), max(o.Move.Y, -o.Move.Y)), o.Period)
	return velocity{geom.Cell{X: o.Move.X / d, Y: o.Move.Y / d}, o.Period / d}
}

// Compose returns the cells of all the objects at a time.
func Compose(objects []*Object, t int64) Shape {
	var cells []geom.Cell
	for _, o := range objects {
		phase, offset := o.place(t)
		for _, c := range o.Phases[phase] {
			cells = append(cells, c.Add(offset))
		}
	}
	return Sorted(cells)
}

// JointPeriod returns the period of objects that move as one, or [Forever] if
// it is longer than that. ok is false if their velocities differ.
func JointPeriod(objects []*Object) (period int64, ok bool) {
	period = 1
	for _, o := range objects {
		if o.velocity() != objects[0].velocity() {
			return 0, false
		}
		period = LCM(period, o.Period)
	}
	return period, true
}

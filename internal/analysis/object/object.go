package object

import "github.com/boundless-life/life/internal/geom"

// Forever is later than any generation that matters. A few such times can be
// added without overflowing an int64.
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

	envelope Shape    // the union of the phases
	box      geom.Box // of the envelope
	// A copy that comes later or elsewhere shares all the fields above, and differs in these.
	offset geom.Cell
	delay  int64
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

// place returns the phase that o has at a time, and the offset to add to its cells.
func (o *Object) place(t int64) (phase int64, offset geom.Cell) {
	t -= o.delay
	cycles := geom.FloorDiv(t, o.Period)
	return t - cycles*o.Period, o.offset.Add(o.Move.Mul(cycles))
}

// later returns a copy of o that does the same after a delay, and elsewhere.
func (o Object) later(delay int64, offset geom.Cell) *Object {
	o.delay += delay
	o.offset = o.offset.Add(offset)
	return &o
}

// repeatedBy returns the copy of an emitted object that a core makes so many periods later.
func (o *Object) repeatedBy(core *Object, periods int64) *Object {
	return o.later(periods*core.Period, core.Move.Mul(periods))
}

// velocity is a move and a time, in lowest terms.
type velocity struct {
	move geom.Cell
	time int64
}

func (o *Object) velocity() velocity {
	d := divisorOf(o.Move, o.Period)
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

// LCM returns the least common multiple of two positive numbers, or [Forever]
// if it is more.
func LCM(a, b int64) int64 {
	b /= geom.GCD(a, b)
	if a > Forever/b {
		return Forever
	}
	return a * b
}

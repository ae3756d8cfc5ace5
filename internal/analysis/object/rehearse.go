package object

import (
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
)

// maxRehearsed bounds the cells that a rehearsal compares.
const maxRehearsed = 1 << 27

// rehearse runs a core with the objects that graze it or its output, and
// reports whether each does as it would alone. No two of them clash, but three
// could. Every way in which two come within reach has been seen by the time
// lastGraze, counting from the birth of the elder. So the meetings of three have all
// come up by twice that and one joint period, and the rest of time repeats them.
func (an *Analyzer) rehearse(e *Emitter, grazed map[*Object]bool, lastGraze int64) (bool, error) {
	cast, period := []*Object{e.Core}, e.Core.Period
	for _, o := range e.others {
		if grazed[o] {
			cast, period = append(cast, o), LCM(period, o.Period)
		}
	}
	for _, o := range e.Emits {
		period = LCM(period, o.Period)
	}
	if lastGraze > maxRehearsed || period > maxRehearsed {
		return false, nil
	}
	f := an.NewObserver()
	f.Load(Compose(cast, 0))
	for t, compared := int64(1), int64(0); t <= 2*lastGraze+period; t++ {
		if err := f.Step(); err != nil {
			return false, err
		}
		if copies := t / e.Core.Period; t%e.Core.Period == 0 {
			for _, o := range e.Emits {
				cast = append(cast, o.later(t-e.Core.Period, e.Core.Move.Mul(copies-1)))
			}
		}
		if compared += f.Population; compared > maxRehearsed || !f.is(cast, t) {
			return false, nil
		}
	}
	return true, nil
}

// is reports whether the field holds exactly some objects, which do not overlap, at a time.
func (f *Observer) is(objects []*Object, t int64) bool {
	var population int64
	// Cells that follow each other mostly share a tile.
	var core *kernel.Core
	var corner geom.Cell
	for _, o := range objects {
		phase, offset := o.place(t)
		for _, c := range o.Phases[phase] {
			if c = c.Add(offset); core == nil || uint64(c.X-corner.X) >= side || uint64(c.Y-corner.Y) >= side {
				at, _, _ := f.locate(c)
				core, corner = f.byCell[at].cells(), f.corner(at)
			}
			if core[c.Y-corner.Y]>>uint64(kernel.Halo+c.X-corner.X)&1 == 0 {
				return false
			}
		}
		population += int64(len(o.Phases[phase]))
	}
	return population == f.Population
}

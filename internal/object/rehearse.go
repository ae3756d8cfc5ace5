package object

// maxRehearsed bounds the cells that a rehearsal compares.
const maxRehearsed = 1 << 27

// rehearse runs a core with the objects that graze it or its output, and
// reports whether each does as it would alone. No two of them clash, but three
// could. Every way in which two come within reach has been seen by the time
// lastGraze, counting from the birth of the elder. So the meetings of three have all
// come up by twice that and one joint period, and the rest of time repeats them.
func (l *Lab) rehearse(e *Emitter, grazed map[*Object]bool, lastGraze int64) (bool, error) {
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
	f := l.NewField()
	f.Load(Compose(cast, 0))
	for t, compared := int64(1), int64(0); t <= 2*lastGraze+period; t++ {
		if err := f.Step(); err != nil {
			return false, err
		}
		if copies := t / e.Core.Period; t%e.Core.Period == 0 {
			for _, o := range e.Emits {
				cast = append(cast, o.later(t-e.Core.Period, times(e.Core.Move, copies-1)))
			}
		}
		if compared += f.Population; compared > maxRehearsed || !f.is(cast, t) {
			return false, nil
		}
	}
	return true, nil
}

// is reports whether the field holds exactly some objects, which do not overlap, at a time.
func (f *Field) is(objects []*Object, t int64) bool {
	var population int64
	for _, o := range objects {
		phase, offset := o.place(t)
		if !f.has(o.Phases[phase], offset) {
			return false
		}
		population += int64(len(o.Phases[phase]))
	}
	return population == f.Population
}

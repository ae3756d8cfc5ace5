package object

import (
	"github.com/boundless-life/life/internal/engine/tile"
)

// maxVerifiedCells bounds the cells that verifyByRunning compares, over all its
// generations. It is a round number, chosen to bound the time. An emitter that
// needs more is not proved.
const maxVerifiedCells = 1 << 27

// verifyByRunning runs a core together with the objects that have a near miss
// with it or its output, and reports whether each evolves as it would alone.
// No two of them interact, but three at once could.
//
// Every kind of near miss between two objects has occurred by the time
// lastNearMiss, counted from when the older of them appeared. So every meeting
// of three has occurred by twice that time plus one joint period, and all later
// meetings repeat those.
func (an *Analyzer) verifyByRunning(e *Emitter, nearMisses map[*Object]bool, lastNearMiss int64) (bool, error) {
	objects := []*Object{e.Core}
	period := e.Core.Period
	for _, o := range e.others {
		if nearMisses[o] {
			objects = append(objects, o)
			period = LCM(period, o.Period)
		}
	}
	for _, o := range e.Emits {
		period = LCM(period, o.Period)
	}
	if lastNearMiss > maxVerifiedCells || period > maxVerifiedCells {
		return false, nil
	}
	run := an.NewObserver()
	defer run.Close()
	if err := run.Load(Compose(objects, 0)); err != nil {
		return false, err
	}
	var compared int64
	for t := int64(1); t <= 2*lastNearMiss+period; t++ {
		if err := run.Step(); err != nil {
			return false, err
		}
		if t%e.Core.Period == 0 {
			for _, o := range e.Emits {
				objects = append(objects, o.repeatedBy(e.Core, t/e.Core.Period-1))
			}
		}
		compared += run.Population
		if compared > maxVerifiedCells || !holdsExactly(run, objects, t) {
			return false, nil
		}
	}
	return true, nil
}

// holdsExactly reports whether the cells of a run are those that some objects
// have at a time. The objects must not overlap.
func holdsExactly(run *tile.Observer, objects []*Object, t int64) bool {
	var population int64
	for _, o := range objects {
		phase, offset := o.place(t)
		if !run.Contains(o.Phases[phase], offset) {
			return false
		}
		population += int64(len(o.Phases[phase]))
	}
	return population == run.Population
}

package identify

import (
	"slices"

	"github.com/boundless-life/life/internal/analysis/fate"
	"github.com/boundless-life/life/internal/analysis/object"
)

var growths = map[fate.Growth]Growth{fate.Linear: Linear, fate.Quadratic: Quadratic, fate.OtherGrowth: OtherGrowth}

// describe turns what the search found into the public result.
func (s *search) describe(found *fate.Result) *Result {
	r := &Result{Proved: found.Proved, Growth: growths[found.Growth], Generations: found.ObservedUntil}
	switch found.Kind {
	case fate.Periodic:
		return s.periodic(found.Period, found.Move, nil, found.Ash)
	case fate.Dies:
		r.Fate = Dies
		r.Lifespan = found.Final.Generation().Int64()
	case fate.Settles:
		r.Fate = Settles
		r.Lifespan = found.Final.Generation().Int64()
		r.FinalPopulation = found.Final.Population()
		r.Period = found.Period
		r.DX, r.DY = found.Move.X, found.Move.Y
		if found.Ash != nil {
			r.Objects = s.kindsOf(found.Ash.Objects, false)
		}
	case fate.Emits:
		core := found.Emitter.Core
		r.Fate = emitterFate(found.Emitter)
		r.Period = core.Period
		r.DX, r.DY = core.Move.X, core.Move.Y
		r.Emits = s.kindsOf(found.Emitter.Emits, true)
		r.Apgcode = found.Code
		r.Onset = found.Onset
	case fate.Grows:
		r.Fate = Grows
	case fate.Unknown:
		r.Fate = Unknown
		r.Limit = s.limitReached()
	}
	return r
}

func emitterFate(e *fate.Emitter) Fate {
	switch {
	case !e.Core.Moves():
		return Gun
	case slices.ContainsFunc(e.Emits, func(o *object.Object) bool { return !o.Moves() }):
		return Puffer
	default:
		return Rake
	}
}

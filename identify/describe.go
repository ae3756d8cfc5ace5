package identify

import (
	"cmp"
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
		return s.periodic(found.Period, found.Move, nil)
	case fate.Dies:
		r.Fate = Dies
		r.Lifespan = found.Final.Generation().Int64()
	case fate.Settles:
		r.Fate = Settles
		r.Lifespan = found.Final.Generation().Int64()
		r.FinalPopulation = found.Final.Population()
		r.Period = found.Period
		if found.Ash != nil {
			r.Objects = s.tally(found.Ash.Objects, false)
		}
	case fate.Emits:
		core := found.Emitter.Core
		r.Fate = emitterFate(found.Emitter)
		r.Period = core.Period
		r.DX, r.DY = core.Move.X, core.Move.Y
		r.Emits = s.tally(found.Emitter.Emits, true)
		r.Apgcode = found.Code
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

// tally counts objects by kind, the commonest first. If byDirection is set, ships
// that fly different ways are different kinds.
func (s *search) tally(objects []*object.Object, byDirection bool) (kinds []Object) {
	counts := map[Object]int64{}
	for _, o := range objects {
		kind := Object{Apgcode: s.code(o), Period: o.Period}
		if byDirection {
			kind.DX, kind.DY = o.Move.X, o.Move.Y
		}
		counts[kind]++
	}
	for kind, count := range counts {
		kind.Name = s.nameOfCode(kind.Apgcode)
		kind.Count = count
		kinds = append(kinds, kind)
	}
	slices.SortFunc(kinds, func(a, b Object) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(cmp.Or(a.Name, a.Apgcode), cmp.Or(b.Name, b.Apgcode)),
			cmp.Compare(a.DY, b.DY), cmp.Compare(a.DX, b.DX), cmp.Compare(a.Period, b.Period))
	})
	return kinds
}

// code returns an object's apgcode. The timeout cannot interrupt that work, so an
// object with very many cells gets the code for an oversized object instead.
func (s *search) code(o *object.Object) string {
	if int64(len(o.Phases[0])) > maxCodedCells/o.Period {
		return o.OversizeCode()
	}
	return s.analyzer.Code(o)
}

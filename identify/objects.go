package identify

import (
	"cmp"
	"slices"

	"github.com/boundless-life/life/internal/analysis/catalog"
	"github.com/boundless-life/life/internal/analysis/object"
)

// kindOf describes one object, without its direction.
func (s *search) kindOf(o *object.Object) Object {
	kind := Object{Apgcode: o.OversizeCode(), Count: 1, Period: o.Period, Speed: speed(o.Move.X, o.Move.Y, o.Period)}
	// An object with very many cells gets no code of its own, and nor does a large one once the time has run out.
	if int64(len(o.Phases[0])) <= maxCodedCells/o.Period {
		code, _ := s.analyzer.Code(o)
		kind.Apgcode = cmp.Or(code, kind.Apgcode)
	}
	kind.Name = catalog.NameOf(kind.Apgcode, s.start.Rule())
	kind.Population = int64(len(slices.MinFunc(o.Phases, func(a, b object.Shape) int { return cmp.Compare(len(a), len(b)) })))
	return kind
}

// kindsOf counts objects by kind. If byDirection is set, ships that fly different ways are different kinds.
func (s *search) kindsOf(objects []*object.Object, byDirection bool) []Object {
	kinds := make([]Object, len(objects))
	for i, o := range objects {
		kinds[i] = s.kindOf(o)
		if byDirection {
			kinds[i].DX, kinds[i].DY = o.Move.X, o.Move.Y
		}
	}
	return tally(kinds)
}

// tally merges single objects that are alike, and puts the commonest first.
func tally(objects []Object) (kinds []Object) {
	index := map[Object]int{}
	for _, o := range objects {
		if i, ok := index[o]; ok {
			kinds[i].Count++
		} else {
			index[o] = len(kinds)
			kinds = append(kinds, o)
		}
	}
	slices.SortFunc(kinds, func(a, b Object) int {
		if a.Count != b.Count {
			return cmp.Compare(b.Count, a.Count)
		}
		return cmp.Or(cmp.Compare(cmp.Or(a.Name, a.Apgcode), cmp.Or(b.Name, b.Apgcode)), cmp.Compare(a.DY, b.DY), cmp.Compare(a.DX, b.DX),
			cmp.Compare(a.Period, b.Period), cmp.Compare(a.Population, b.Population), cmp.Compare(a.Speed, b.Speed))
	})
	return kinds
}

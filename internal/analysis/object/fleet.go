package object

import (
	"cmp"
	"iter"
	"slices"
)

// squad is some objects that move together, halved again and again by place, so
// that most pairs of two large fleets are ruled out wholesale.
type squad struct {
	course
	objects []*Object
	halves  []*squad // none if there are few objects
}

func newSquad(objects []*Object) *squad {
	const few = 8
	s := &squad{course: objects[0].course(), objects: objects}
	for _, o := range objects[1:] {
		s.course = s.union(o.course())
	}
	if len(objects) > few {
		axis := 0
		if s.radius[1] > s.radius[0] {
			axis = 1
		}
		slices.SortFunc(objects, func(a, b *Object) int { return cmp.Compare(a.course().center[axis], b.course().center[axis]) })
		s.halves = []*squad{newSquad(objects[:len(objects)/2]), newSquad(objects[len(objects)/2:])}
	}
	return s
}

// crossingPairs yields the pairs of objects whose velocities differ, but for some
// that cannot meet from one time to another. The caller may bring the end nearer as it goes.
func crossingPairs(objects []*Object, from int64, to *int64) iter.Seq2[*Object, *Object] {
	return func(yield func(a, b *Object) bool) {
		var cross func(a, b *squad) bool
		cross = func(a, b *squad) bool {
			when := newGap(a.course, b.course, closingRate(a.objects[0], b.objects[0])).closed(from)
			if first, _ := when.integers(); when.empty() || first > *to {
				return true
			}
			if len(a.objects) < len(b.objects) {
				a, b = b, a
			}
			if a.halves != nil {
				return cross(a.halves[0], b) && cross(a.halves[1], b)
			}
			for _, o := range a.objects {
				if slices.ContainsFunc(b.objects, func(other *Object) bool { return !yield(o, other) }) {
					return false
				}
			}
			return true
		}
		fleets := byVelocity(objects)
		if len(fleets) < 2 {
			return
		}
		var squads []*squad
		for _, fleet := range fleets {
			s := newSquad(fleet)
			if slices.ContainsFunc(squads, func(other *squad) bool { return !cross(s, other) }) {
				return
			}
			squads = append(squads, s)
		}
	}
}

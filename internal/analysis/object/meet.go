package object

import (
	"iter"
	"slices"

	"github.com/boundless-life/life/internal/geom"
)

// NextEncounter returns the first time, from 0 on, at which two of the objects
// that [Analyzer.Separate] gave are near enough to affect each other. If there is
// none, each goes on forever as it would alone.
func NextEncounter(objects []*Object) (when int64, ok bool) {
	when = Forever
	for a, b := range crossingPairs(objects, 0, &when) {
		for t := range encounters(a, b, 0, when) {
			when, ok = t, true
			break
		}
	}
	return when, ok
}

// LastInteraction returns the last time from one to another at which the objects,
// put together, would not evolve as each does alone.
func (an *Analyzer) LastInteraction(objects []*Object, from, to int64) (when int64, ok bool, err error) {
	var near []int64
	for a, b := range crossingPairs(objects, from, &to) {
		near = slices.AppendSeq(near, encounters(a, b, from, to))
	}
	slices.Sort(near)
	for _, t := range slices.Backward(slices.Compact(near)) {
		next, err := an.Advance(Compose(objects, t), 1)
		if err != nil || !slices.Equal(next, Compose(objects, t+1)) {
			return t, true, err
		}
	}
	return 0, false, nil
}

// byVelocity sorts objects into those that move together.
func byVelocity(objects []*Object) (fleets [][]*Object) {
	index := map[velocity]int{}
	for _, o := range objects {
		i, ok := index[o.velocity()]
		if !ok {
			i, fleets = len(fleets), append(fleets, nil)
			index[o.velocity()] = i
		}
		fleets[i] = append(fleets[i], o)
	}
	return fleets
}

// unverifiedPairs yields those pairs of a fleet that can have phases in
// conjunction which a run of span generations has not shown.
func unverifiedPairs(fleet []*Object, span int64) iter.Seq2[*Object, *Object] {
	return func(yield func(a, b *Object) bool) {
		if period, _ := JointPeriod(fleet); period <= span {
			return
		}
		for i, a := range fleet {
			if a.Period == 1 {
				continue
			}
			for _, b := range fleet[:i] {
				if b.Period != 1 && b.Period != a.Period && !yield(a, b) {
					return
				}
			}
		}
	}
}

// encounters yields in order the times, from one to another, at which two
// objects are within reach. For objects that move together it stops when they
// repeat. It yields Forever for an encounter that may come later than that.
func encounters(a, b *Object, from, to int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		if a.Period < b.Period {
			a, b = b, a
		}
		gap := gapBetween(a, b)
		when := gap.closed(from)
		if when.empty() {
			return
		}
		if when.low >= Forever {
			if to == Forever {
				yield(Forever)
			}
			return
		}
		first, last := when.integers()
		if first = max(first, from); gap.rate == (vector{}) {
			last = min(last, first+LCM(a.Period, b.Period)-1)
		}
		scan(a, b, first, min(last, to), yield)
	}
}

// scan compares cells at each time from first to last, but passes over whole
// periods of a in which b is nowhere near the area that a covers.
func scan(a, b *Object, first, last int64, yield func(int64) bool) {
	for t := first; t <= last; {
		phase, offsetA := a.place(t)
		end := min(t+a.Period-1-phase, last)
		_, early := b.place(t)
		_, late := b.place(end)
		if path := b.box.Move(early.Sub(offsetA)).Union(b.box.Move(late.Sub(offsetA))); a.swept.within(path.Grow(reach), 1) == nil {
			t = end + 1
		}
		for ; t <= end; t, phase = t+1, phase+1 {
			phaseB, offsetB := b.place(t)
			if inReach(a.Phases[phase], b.Phases[phaseB], offsetB.Sub(offsetA)) && !yield(t) {
				return
			}
		}
	}
}

// inReach reports whether a cell of a is within reach of one of b, once that is moved.
func inReach(a, b Shape, move geom.Cell) bool {
	if len(a) < len(b) {
		a, b, move = b, a, move.Mul(-1)
	}
	if a.within(b.Box().Move(move).Grow(reach), 1) == nil {
		return false
	}
	return slices.ContainsFunc(b, func(c geom.Cell) bool { return a.within(geom.Box{Min: c, Max: c}.Move(move).Grow(reach), 1) != nil })
}

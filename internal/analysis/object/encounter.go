package object

import (
	"iter"
	"slices"
)

// NextEncounter returns the first time, from 0 on, at which two of the objects
// that [Analyzer.Separate] gave are near enough to affect each other. If there is
// none, each goes on forever as it would alone.
func (an *Analyzer) NextEncounter(objects []*Object) (when int64, ok bool, err error) {
	when = Forever
	for a, b := range an.untilCanceled(crossingPairs(objects, 0, &when)) {
		for t := range an.encounters(a, b, 0, when) {
			when, ok = t, true
			break
		}
	}
	return when, ok, an.ctx.Err()
}

// LastInteraction returns the last time between from and to at which the objects,
// put together, would not evolve as each does alone. ok is false if there is none.
func (an *Analyzer) LastInteraction(objects []*Object, from, to int64) (when int64, ok bool, err error) {
	var near []int64
	for a, b := range an.untilCanceled(crossingPairs(objects, from, &to)) {
		near = slices.AppendSeq(near, an.encounters(a, b, from, to))
	}
	slices.Sort(near)
	for _, t := range slices.Backward(slices.Compact(near)) {
		next, err := an.Advance(Compose(objects, t), 1)
		if err != nil || !slices.Equal(next, Compose(objects, t+1)) {
			return t, true, err
		}
	}
	return 0, false, an.ctx.Err()
}

// untilCanceled yields the pairs, of which there may be billions, until the analyzer's
// context ends. A caller that concludes anything from their end must check the context.
func (an *Analyzer) untilCanceled(pairs iter.Seq2[*Object, *Object]) iter.Seq2[*Object, *Object] {
	return func(yield func(a, b *Object) bool) {
		pairs(func(a, b *Object) bool { return an.ctx.Err() == nil && yield(a, b) })
	}
}

// byVelocity divides objects into groups of one velocity.
func byVelocity(objects []*Object) (groups [][]*Object) {
	index := map[velocity]int{}
	for _, o := range objects {
		i, ok := index[o.velocity()]
		if !ok {
			i = len(groups)
			groups = append(groups, nil)
			index[o.velocity()] = i
		}
		groups[i] = append(groups[i], o)
	}
	return groups
}

// unverifiedPairs takes a group of one velocity that has been run for span
// generations, which is at least the period of each object. It yields the pairs
// that may have a combination of phases which that run has not shown.
func unverifiedPairs(group []*Object, span int64) iter.Seq2[*Object, *Object] {
	return func(yield func(a, b *Object) bool) {
		if period, _ := JointPeriod(group); period <= span {
			return
		}
		for i, a := range group {
			// A pair repeats within the span if either period is 1, or the two are equal.
			if a.Period == 1 {
				continue
			}
			for _, b := range group[:i] {
				if b.Period != 1 && b.Period != a.Period && !yield(a, b) {
					return
				}
			}
		}
	}
}

// encounters yields in order the times between from and to at which two
// objects are within reach. For objects of one velocity it stops after their joint
// period. An encounter that may come after the time Forever is yielded as Forever.
// The times end early if the analyzer's context does, so a caller that concludes
// anything from their end must check the context.
func (an *Analyzer) encounters(a, b *Object, from, to int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		if a.Period < b.Period {
			a, b = b, a
		}
		gap := gapBetween(a, b)
		when := gap.timesInReach(from)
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
		first = max(first, from)
		if gap.rate == (vector{}) {
			last = min(last, first+LCM(a.Period, b.Period)-1)
		}
		an.scan(a, b, first, min(last, to), yield)
	}
}

// scan yields the times from first to last at which two objects are within reach.
// It compares their cells, but skips each period of a in which b stays clear of
// a's envelope.
func (an *Analyzer) scan(a, b *Object, first, last int64, yield func(int64) bool) {
	for t := first; t <= last && an.ctx.Err() == nil; {
		phase, offsetA := a.place(t)
		end := min(t+a.Period-1-phase, last)
		_, early := b.place(t)
		_, late := b.place(end)
		path := b.box.Move(early.Sub(offsetA)).Union(b.box.Move(late.Sub(offsetA)))
		if !a.envelope.overlaps(path.Grow(reach)) {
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

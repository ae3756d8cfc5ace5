package object

import (
	"cmp"
	"errors"
	"slices"
)

// Separate divides cells into the objects that a census counts: still lifes,
// oscillators and spaceships. It fails with [ErrNotPeriodic] unless every cell
// belongs to one, and they are undisturbed for a full period. It looks for
// periods up to maxPeriod, and the time it takes to fail grows with that.
//
// Objects with the same velocity will never disturb each other. For the rest,
// see [NextEncounter].
func (an *Analyzer) Separate(cells Shape, maxPeriod int64) ([]*Object, error) {
	f := an.NewObserver()
	f.Load(cells)
	f.Sweep()
	// Ships leave trails that join groups, so the shortest time that works is best.
	for span := min(4, maxPeriod); ; span = min(4*span, maxPeriod) {
		if err := f.Advance(span - f.Generation); err != nil {
			return nil, err
		}
		// Groups whose areas stayed out of reach have each evolved alone.
		swept := f.Swept()
		labels, count := components(swept, reach).number()
		groups, err := an.trackAll(distribute(cells, inherit(cells, swept, labels), count), span)
		if err == nil {
			return an.splitAll(groups)
		}
		if span == maxPeriod || !errors.Is(err, ErrNotPeriodic) {
			return nil, err
		}
	}
}

// trackAll makes an object of each group, given that they evolve alone for span generations.
func (an *Analyzer) trackAll(groups []Shape, span int64) ([]*Object, error) {
	// The largest is the likeliest to fail.
	slices.SortStableFunc(groups, func(a, b Shape) int { return cmp.Compare(len(b), len(a)) })
	objects := make([]*Object, len(groups))
	for i, group := range groups {
		var err error
		if objects[i], err = an.Track(group, span); err != nil {
			return nil, err
		}
	}
	// Ships that fly together may touch only in phases that have not yet coincided.
	for _, fleet := range byVelocity(objects) {
		if !fleet[0].Moves() {
			continue
		}
		for a, b := range unverifiedPairs(fleet, span) {
			for range encounters(a, b, 0, Forever) {
				return nil, ErrNotPeriodic
			}
		}
	}
	return objects, nil
}

func (an *Analyzer) splitAll(groups []*Object) (objects []*Object, err error) {
	for _, group := range groups {
		if objects, err = an.split(objects, group); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// split appends to objects the smallest parts of a group that each evolve alone
// exactly as they did together.
func (an *Analyzer) split(objects []*Object, group *Object) ([]*Object, error) {
	islands := an.islandsOf(group)
	labels, count := islands.divide()
	if count == 1 {
		return append(objects, group), nil
	}
	for _, cells := range distribute(group.Phases[0], labels, count) {
		part, err := an.Track(cells, group.Period)
		if err == nil {
			objects, err = an.split(objects, part)
		}
		if err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// islandsOf finds the islands of a group, as sets of the cells of its first
// phase. Those of a stationary group are the connected parts of the area that it
// covers; those of a moving one are connected through time.
func (an *Analyzer) islandsOf(group *Object) *islands {
	first := group.Phases[0]
	is := newIslands(an.rule, first)
	if group.Moves() {
		labels := is.start()
		for t, phase := range group.Phases {
			labels = is.follow(phase, group.At(int64(t+1)), labels)
		}
		for i, label := range labels { // the last phase is the first again
			is.join(int32(i), label)
		}
		return is
	}
	labels, count := components(group.swept, 1).number()
	// An island always has a live cell, so the first phase has one to stand for it.
	standsFor := make([]int32, count)
	firstLabels := inherit(first, group.swept, labels)
	for i, label := range firstLabels {
		standsFor[label] = int32(i)
	}
	for i, label := range firstLabels {
		is.join(int32(i), standsFor[label])
	}
	if count > 1 {
		for i, label := range labels {
			labels[i] = standsFor[label]
		}
		for _, phase := range group.Phases {
			is.noteCrowds(phase, inherit(phase, group.swept, labels))
		}
	}
	return is
}

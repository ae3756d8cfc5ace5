package object

import (
	"cmp"
	"errors"
	"slices"
)

// spanFactor is the length of Separate's first run, and the factor by which each
// run is longer than the last. Four is the period of the commonest ships.
const spanFactor = 4

// Separate divides cells into the objects that a census counts: still lifes,
// oscillators and spaceships. It fails with [ErrNotPeriodic] unless every cell
// belongs to an object, and all objects are undisturbed for a full period. It looks
// for periods up to maxPeriod, and the time it takes to fail grows with that.
//
// Objects with the same velocity will never disturb each other. For the rest,
// see [Analyzer.NextEncounter].
func (an *Analyzer) Separate(cells Shape, maxPeriod int64) ([]*Object, error) {
	defer an.phases.Close()
	return an.separate(cells, maxPeriod)
}

func (an *Analyzer) separate(cells Shape, maxPeriod int64) ([]*Object, error) {
	groups, err := an.periodicGroups(cells, maxPeriod)
	if err != nil {
		return nil, err
	}
	return an.splitAll(groups)
}

// periodicGroups is separate, but leaves objects together that are within reach of each other.
func (an *Analyzer) periodicGroups(cells Shape, maxPeriod int64) ([]*Object, error) {
	run := an.NewObserver()
	defer run.Close()
	if err := run.Load(cells); err != nil {
		return nil, err
	}
	run.KeepEnvelope()
	// The envelope of a ship grows with time and joins groups that never meet, so
	// the shortest run that works is the best.
	for span := min(spanFactor, maxPeriod); ; span = min(spanFactor*span, maxPeriod) {
		if err := run.Advance(span - run.Generation); err != nil {
			return nil, err
		}
		// Groups whose envelopes are out of reach of each other have each evolved alone.
		divided, err := an.groupByEnvelope(run, cells)
		if err != nil {
			return nil, err
		}
		groups, err := an.trackAll(divided[0], span)
		if span == maxPeriod || !errors.Is(err, ErrNotPeriodic) {
			return groups, err
		}
	}
}

// trackAll makes an object of each group, given that they evolve alone for span generations.
func (an *Analyzer) trackAll(groups []Shape, span int64) ([]*Object, error) {
	// The largest group is the likeliest to have no period, so it is tried first.
	slices.SortStableFunc(groups, func(a, b Shape) int { return cmp.Compare(len(b), len(a)) })
	objects := make([]*Object, len(groups))
	for i, group := range groups {
		o, err := an.track(group, span, Forever)
		if err != nil {
			return nil, err
		}
		objects[i] = o
	}
	// Ships of one velocity but different periods may still touch, in a combination
	// of phases that the run was too short to show.
	for _, group := range byVelocity(objects) {
		if !group[0].Moves() {
			continue
		}
		for a, b := range an.untilCanceled(unverifiedPairs(group, span)) {
			for range an.encounters(a, b, 0, Forever) {
				return nil, ErrNotPeriodic
			}
		}
	}
	return objects, an.ctx.Err()
}

func (an *Analyzer) splitAll(groups []*Object) (objects []*Object, err error) {
	for _, group := range groups {
		objects, err = an.split(objects, group)
		if err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// split appends to objects the smallest parts of a group that, each alone, evolve
// exactly as they did together.
func (an *Analyzer) split(objects []*Object, group *Object) ([]*Object, error) {
	islands := an.islandsOf(group)
	if err := an.ctx.Err(); err != nil {
		return nil, err
	}
	labels, count := islands.divide()
	if count == 1 {
		return append(objects, group), nil
	}
	for _, cells := range distribute(group.Phases[0], labels, count) {
		part, err := an.track(cells, group.Period, Forever)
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
// phase. The islands of a stationary group are the connected parts of its
// envelope. A moving group is followed from each generation to the next instead.
// The result is incomplete if the analyzer's context ends.
func (an *Analyzer) islandsOf(group *Object) *islands {
	first := group.Phases[0]
	is := newIslands(an.rule, first)
	if group.Moves() {
		labels := is.firstLabels()
		for t, phase := range group.Phases {
			if an.ctx.Err() != nil {
				return is
			}
			labels = is.follow(phase, group.At(int64(t+1)), labels)
		}
		for i, label := range labels { // after a period the cells are the first ones again
			is.join(int32(i), label)
		}
		return is
	}
	labels, count := components(group.envelope, 1).number()
	// Every island has a live cell in the first phase, which serves as its label.
	representative := make([]int32, count)
	firstLabels := inherit(first, group.envelope, labels)
	for i, label := range firstLabels {
		representative[label] = int32(i)
	}
	for i, label := range firstLabels {
		is.join(int32(i), representative[label])
	}
	if count > 1 {
		for i, label := range labels {
			labels[i] = representative[label]
		}
		for _, phase := range group.Phases {
			if an.ctx.Err() != nil {
				break
			}
			is.noteCrowds(phase, inherit(phase, group.envelope, labels))
		}
	}
	return is
}

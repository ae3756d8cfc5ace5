package object

import (
	"errors"
	"slices"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/geom"
)

// These limits are round numbers. Together they keep the automatic search for
// periods to about a second, and change nothing that a census counts.
const (
	// commonPeriods covers the oscillators and ships that are met every day, up to
	// the twin bees shuttle's 46. Each group is run alone for at least this long.
	commonPeriods = 64
	// automaticPeriod is the longest period sought where the caller names none.
	automaticPeriod = 4096
	// automaticWork is the [tile.Observer.Work] at which a run is given up, where the
	// caller names no period.
	automaticWork = 1 << 20
)

// Part is some cells of one generation.
type Part struct {
	Cells Shape
	// Object is what the cells are when left to themselves, or nil if they have no period.
	Object *Object
}

// group is cells that stay out of reach of all others for as long as they have been run.
type group struct {
	cells Shape
	parts []Part
	// period is that of all the cells together, or 0 if none was found.
	period int64
}

// Partition divides any cells into objects and parts that are not periodic, in the
// reading order of their first cells. Where [Analyzer.Separate] succeeds and the
// objects never meet, it finds the same objects.
//
// It begins with the groups of cells that are within reach of each other now. Ever
// longer runs then join the groups that come within reach later. A joined group that
// has a period replaces its parts, as a shuttle does its queen bee and two blocks.
// One that has none keeps them, so two gliders on their way to collide stay two gliders.
//
// Periods are sought up to maxPeriod. If that is 0 they are sought up to 4,096, or less
// far in a pattern that takes much time or memory to run.
func (an *Analyzer) Partition(cells Shape, maxPeriod int64) ([]Part, error) {
	defer an.phases.Close()
	longest, maxWork := maxPeriod, int64(Forever)
	if maxPeriod == 0 {
		longest, maxWork = automaticPeriod, automaticWork
	}
	groups, err := an.firstGroups(cells, min(commonPeriods, longest))
	if err != nil {
		return nil, err
	}
	groups, err = an.joinGroups(groups, cells, longest, maxWork)
	// Where the caller names no period, a run that does not fit only ends the search for longer ones.
	if err != nil && (maxPeriod != 0 || !errors.Is(err, budget.ErrOutOfMemory)) {
		return nil, err
	}
	var parts []Part
	for _, g := range groups {
		parts = append(parts, g.parts...)
	}
	slices.SortFunc(parts, func(a, b Part) int { return a.Cells[0].Compare(b.Cells[0]) })
	return parts, nil
}

// firstGroups returns the groups of cells that are within reach now, examined.
func (an *Analyzer) firstGroups(cells Shape, maxPeriod int64) (groups []group, err error) {
	for _, shape := range connected(cells, reach) {
		g := group{cells: shape}
		err = an.examine(&g, maxPeriod)
		if err == nil && g.period == 0 {
			g.parts, err = an.periodicIslands(shape, maxPeriod)
		}
		if err != nil {
			return nil, err
		}
		groups = append(groups, g)
	}
	return groups, nil
}

// periodicIslands divides cells that have no period together into their islands, if each of
// those has one, as do gliders in the last generation before they collide. Otherwise the
// cells are one part.
func (an *Analyzer) periodicIslands(cells Shape, maxPeriod int64) (parts []Part, err error) {
	islands := connected(cells, 1)
	if len(islands) == 1 {
		return []Part{{Cells: cells}}, nil
	}
	for _, island := range islands {
		o, err := an.track(island, maxPeriod, Forever)
		if errors.Is(err, ErrNotPeriodic) {
			return []Part{{Cells: cells}}, nil
		}
		if err != nil {
			return nil, err
		}
		parts = append(parts, Part{island, o})
	}
	return parts, nil
}

// connected returns the [components] of s as shapes, in the reading order of their first cells.
func connected(s Shape, distance int64) []Shape {
	labels, count := components(s, distance).number()
	return distribute(s, labels, count)
}

// joinGroups runs the cells for ever longer spans, and regroups after each, until the groups
// have settled or a limit is reached. With an error it returns the last groups that it had.
func (an *Analyzer) joinGroups(groups []group, cells Shape, maxPeriod, maxWork int64) ([]group, error) {
	run := an.NewObserver()
	defer run.Close()
	if err := run.Load(cells); err != nil {
		return groups, err
	}
	run.KeepEnvelope()
	for run.Generation < maxPeriod && !an.settled(groups, run.Generation) {
		span := min(spanFactor*max(run.Generation, 1), maxPeriod)
		for run.Generation < span {
			if err := run.Step(); err != nil || run.Work >= maxWork {
				return groups, err
			}
		}
		joined, err := an.regroup(groups, run, min(max(span, commonPeriods), maxPeriod))
		if err == nil && span >= commonPeriods {
			joined, err = an.joinSparks(joined, span)
		}
		if err != nil {
			return groups, err
		}
		groups = joined
	}
	return groups, nil
}

// regroup joins the groups whose envelopes are within reach, and examines each group
// that has no period yet. The groups stay in the reading order of their first cells.
func (an *Analyzer) regroup(groups []group, run *tile.Observer, maxPeriod int64) (joined []group, err error) {
	firstCells := make(Shape, len(groups))
	for i, g := range groups {
		firstCells[i] = g.cells[0]
	}
	labels, _, err := an.labelByEnvelope(run, firstCells)
	if err != nil {
		return nil, err
	}
	index := map[int32]int{} // into joined, by label
	for i, label := range labels[0] {
		at, ok := index[label]
		if !ok {
			index[label] = len(joined)
			joined = append(joined, group{slices.Clip(groups[i].cells), groups[i].parts, groups[i].period})
			continue
		}
		g := &joined[at]
		g.cells = append(g.cells, groups[i].cells...)
		g.parts = append(g.parts, groups[i].parts...)
		g.period = 0
	}
	for i := range joined {
		if g := &joined[i]; g.period == 0 {
			g.cells = Sorted(g.cells)
			if err := an.examine(g, maxPeriod); err != nil {
				return nil, err
			}
		}
	}
	return joined, nil
}

// joinSparks joins to each ship the dying sparks behind it, which no run brings within its reach.
// Without them the ship has no period, but it soon grows new ones. Run backward from then,
// it shows which cells belong to it now.
func (an *Analyzer) joinSparks(groups []group, span int64) ([]group, error) {
	byFirstCell := map[geom.Cell]*group{}
	for i, g := range groups {
		if g.period == 0 {
			byFirstCell[g.cells[0]] = &groups[i]
		}
	}
	for i := 0; i < len(groups) && len(byFirstCell) > 1; i++ {
		g := &groups[i]
		if g.period != 0 || g.cells == nil {
			continue
		}
		ship, err := an.shipThatGrowsFrom(g.cells, span)
		if err != nil {
			return nil, err
		}
		var members []*group
		var cells []geom.Cell
		for _, c := range ship {
			if member := byFirstCell[c]; member != nil && member.period == 0 {
				members = append(members, member)
				cells = append(cells, member.cells...)
			}
		}
		if !slices.Contains(members, g) || !slices.Equal(Sorted(cells), ship) {
			continue
		}
		for _, member := range members {
			member.cells = nil
		}
		// The first member has the ship's first cell, so the groups stay in order.
		members[0].cells = ship
		if err := an.examine(members[0], span); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(groups, func(g group) bool { return g.cells == nil }), nil
}

// shipThatGrowsFrom returns nil unless the cells become a ship within span generations. Otherwise
// it returns the cells that this ship would have now, had it always been one.
func (an *Analyzer) shipThatGrowsFrom(cells Shape, span int64) (Shape, error) {
	later, err := an.Advance(cells, span)
	if err != nil {
		return nil, err
	}
	o, err := an.track(later, span, Forever)
	if errors.Is(err, ErrNotPeriodic) || err == nil && !o.Moves() {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return o.At(-span), nil
}

// examine replaces the parts of a group by its objects, if it has a period.
func (an *Analyzer) examine(g *group, maxPeriod int64) error {
	whole, err := an.track(g.cells, maxPeriod, Forever)
	if errors.Is(err, ErrNotPeriodic) {
		return nil
	}
	if err != nil {
		return err
	}
	objects, err := an.split(nil, whole)
	g.period = whole.Period
	g.parts = make([]Part, len(objects))
	for i, o := range objects {
		g.parts[i] = Part{o.Phases[0], o}
	}
	return err
}

// settled reports whether a longer run would join no groups into a new object,
// because all have shown a full period within span and none will meet another.
func (an *Analyzer) settled(groups []group, span int64) bool {
	var objects []*Object
	for _, g := range groups {
		if g.period == 0 || g.period > span {
			return false
		}
		for _, part := range g.parts {
			objects = append(objects, part.Object)
		}
	}
	_, meet, err := an.NextEncounter(objects)
	return !meet && err == nil
}

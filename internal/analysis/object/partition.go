package object

import (
	"cmp"
	"errors"
	"slices"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/tile"
)

// These limits are round numbers. Together they keep the automatic search for
// periods to about a second, and change nothing that a census counts.
const (
	// commonPeriods covers the oscillators and ships that are met every day, up to
	// the twin bees shuttle's 46. Each group is run alone for at least this long.
	commonPeriods = 64
	// automaticPeriod is the longest period sought where the caller names none.
	automaticPeriod = 4096
	// automaticWork is the [tile.Observer.Work] after which no longer run is begun,
	// where the caller names no period.
	automaticWork = 1 << 18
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
// far in a pattern that is costly to run.
func (an *Analyzer) Partition(cells Shape, maxPeriod int64) ([]Part, error) {
	defer an.phases.Close()
	automatic := maxPeriod == 0
	maxPeriod = cmp.Or(maxPeriod, automaticPeriod)
	labels, count := components(cells, reach).number()
	groups := make([]group, count)
	for i, shape := range distribute(cells, labels, count) {
		groups[i] = group{cells: shape, parts: []Part{{Cells: shape}}}
		if err := an.examine(&groups[i], min(commonPeriods, maxPeriod)); err != nil {
			return nil, err
		}
	}

	run := an.NewObserver()
	defer run.Close()
	if err := run.Load(cells); err != nil {
		return nil, err
	}
	run.KeepEnvelope()
	for run.Generation < maxPeriod && !an.settled(groups, run.Generation) && (!automatic || run.Work < automaticWork) {
		span := min(spanFactor*max(run.Generation, 1), maxPeriod)
		err := run.Advance(span - run.Generation)
		if automatic && errors.Is(err, budget.ErrOutOfMemory) {
			break
		}
		if err != nil {
			return nil, err
		}
		groups, err = an.regroup(groups, run, min(max(span, commonPeriods), maxPeriod))
		if err != nil {
			return nil, err
		}
	}

	var parts []Part
	for _, g := range groups {
		parts = append(parts, g.parts...)
	}
	slices.SortFunc(parts, func(a, b Part) int { return a.Cells[0].Compare(b.Cells[0]) })
	return parts, nil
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

package object

import (
	"errors"
	"slices"

	"github.com/boundless-life/life/internal/geom"
)

// division is one generation of a pattern that may have an emitter, divided into
// the objects that nothing disturbs for a while, and the active rest.
type division struct {
	cells   Shape // all of them
	objects []*Object
	active  Shape
}

// splitOffEmitted divides the generation that comes warmUp after the given one.
// It judges by all that happens from the given generation until span generations
// after the one divided. The warm-up shows which ship a dying spark came from.
func (an *Analyzer) splitOffEmitted(early Shape, warmUp, span int64) (*division, error) {
	run := an.NewObserver()
	defer run.Close()
	if err := run.Load(early); err != nil {
		return nil, err
	}
	run.KeepEnvelope()
	if err := run.Advance(warmUp); err != nil {
		return nil, err
	}
	cells, err := an.cells(run)
	if err != nil {
		return nil, err
	}
	d := &division{cells: cells}
	if err := run.Advance(span); err != nil {
		return nil, err
	}

	// Most debris is out of reach of everything else, which the envelope shows cheaply.
	divided, err := an.groupByEnvelope(run, early, d.cells)
	if err != nil {
		return nil, err
	}
	earlyGroups, groups := divided[0], divided[1]
	aperiodic, err := an.classify(d, groups, span)
	if err != nil {
		return nil, err
	}

	// The ships of a stream share one envelope with each other and with their gun.
	// Telling them apart takes a run that follows each cell's ancestry.
	parts, err := an.independentParts(unionOf(earlyGroups, aperiodic), warmUp, span)
	if err != nil {
		return nil, err
	}
	aperiodic, err = an.classify(d, parts, span)
	d.active = unionOf(parts, aperiodic)
	return d, err
}

// unionOf returns the union of the shapes that have the given indexes.
func unionOf(shapes []Shape, indexes []int) Shape {
	var cells []geom.Cell
	for _, i := range indexes {
		cells = append(cells, shapes[i]...)
	}
	return Sorted(cells)
}

// classify adds the periodic groups to d's objects, and returns the indexes of the others.
func (an *Analyzer) classify(d *division, groups []Shape, maxPeriod int64) (aperiodic []int, err error) {
	for i, group := range groups {
		o, err := an.track(group, maxPeriod, Forever)
		if errors.Is(err, ErrNotPeriodic) {
			aperiodic = append(aperiodic, i)
			continue
		}
		if err == nil {
			d.objects, err = an.split(d.objects, o)
		}
		if err != nil {
			return nil, err
		}
	}
	return aperiodic, nil
}

// independentParts divides the generation that comes warmUp after the given one
// into parts that have no effect on each other, over the same time as splitOffEmitted.
func (an *Analyzer) independentParts(early Shape, warmUp, span int64) ([]Shape, error) {
	if int64(len(early))*span > an.maxCells {
		return nil, an.errTooManyCells()
	}
	run := an.scratch
	if err := run.Load(early); err != nil {
		return nil, err
	}
	is := newIslands(an.rule, early)
	now, labels := early, is.firstLabels()
	var divided Shape
	var dividedLabels []int32
	for t := range warmUp + span {
		if t == warmUp {
			divided, dividedLabels = now, slices.Clone(labels)
		}
		if err := run.Step(); err != nil {
			return nil, err
		}
		next, err := an.cells(run)
		if err != nil {
			return nil, err
		}
		labels = is.follow(now, next, labels)
		now = next
	}
	is.joinDependent(maxCrowd)
	numbers, count := is.number()
	for i, label := range dividedLabels {
		dividedLabels[i] = numbers[label]
	}
	return distribute(divided, dividedLabels, count), nil
}

// inputStreams divides the objects into those that will run into the active
// cells, and the others, supposing that those cells repeat with a period and a move.
//
// Seen from the active cells, each object of a stream takes the place of the one
// ahead of it every period. So an input stream is a chain of objects whose first
// takes the place of some active cells.
func (d *division) inputStreams(period int64, move geom.Cell) (inputs, others []*Object) {
	// A cell's owner is an index into d.objects, or one of these.
	const active, nobody = -1, -2
	owners := slices.Repeat([]int{active}, len(d.cells))
	for i, o := range d.objects {
		for _, c := range o.Phases[0] {
			at, _ := d.cells.search(c)
			owners[at] = i
		}
	}
	followers := map[int][]int{} // the objects that take each owner's place
	back := move.Mul(-1)
	for i, o := range d.objects {
		ahead := nobody
		if cells := o.At(period); d.cells.contains(cells, back) {
			at, _ := d.cells.search(cells[0].Add(back))
			ahead = owners[at]
		}
		followers[ahead] = append(followers[ahead], i)
	}
	isInput := make([]bool, len(d.objects))
	for queue := followers[active]; len(queue) > 0; {
		i := queue[0]
		isInput[i] = true
		queue = append(queue[1:], followers[i]...)
	}
	for i, o := range d.objects {
		if isInput[i] {
			inputs = append(inputs, o)
		} else {
			others = append(others, o)
		}
	}
	return inputs, others
}

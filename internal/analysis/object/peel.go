package object

import (
	"errors"
	"slices"

	"github.com/boundless-life/life/internal/geom"
)

// peeled is one generation, divided into the objects that nothing disturbs for
// a while, and the rest.
type peeled struct {
	cells, rest Shape
	objects     []*Object
}

// peel divides the generation that comes warmUp after the given one, by what
// happens from the given one until span generations later still. The warm-up
// shows which ship a dying spark came from.
func (an *Analyzer) peel(early Shape, warmUp, span int64) (*peeled, error) {
	f := an.NewObserver()
	f.Load(early)
	f.Sweep()
	if err := f.Advance(warmUp); err != nil {
		return nil, err
	}
	p := &peeled{cells: f.Shape()}
	if err := f.Advance(span); err != nil {
		return nil, err
	}

	// Most debris is clear of everything else, which is quick to see.
	swept := f.Swept()
	labels, count := components(swept, reach).number()
	origins := distribute(early, inherit(early, swept, labels), count)
	restless, err := an.sift(p, distribute(p.cells, inherit(p.cells, swept, labels), count), span)
	if err != nil {
		return nil, err
	}

	// But ships in a stream cover each other's ground, and the gun's.
	parts, err := an.causalParts(pick(origins, restless), warmUp, span)
	if err != nil {
		return nil, err
	}
	restless, err = an.sift(p, parts, span)
	p.rest = pick(parts, restless)
	return p, err
}

func pick(shapes []Shape, indexes []int) Shape {
	var cells []geom.Cell
	for _, i := range indexes {
		cells = append(cells, shapes[i]...)
	}
	return Sorted(cells)
}

// sift adds the periodic groups to p's objects, and returns the indexes of the others.
func (an *Analyzer) sift(p *peeled, groups []Shape, maxPeriod int64) (restless []int, err error) {
	for i, group := range groups {
		o, err := an.Track(group, maxPeriod)
		if errors.Is(err, ErrNotPeriodic) {
			restless = append(restless, i)
			continue
		}
		if err == nil {
			p.objects, err = an.split(p.objects, o)
		}
		if err != nil {
			return nil, err
		}
	}
	return restless, nil
}

// causalParts divides the generation that comes warmUp after the given one into
// parts that have no effect on each other, from the given one until span later still.
func (an *Analyzer) causalParts(early Shape, warmUp, span int64) ([]Shape, error) {
	if int64(len(early))*span > an.maxCells {
		return nil, an.errTooManyCells()
	}
	f := an.scratch
	f.Load(early)
	is := newIslands(an.rule, early)
	now, labels := early, is.start()
	var cells Shape
	var members []int32
	for t := range warmUp + span {
		if t == warmUp {
			cells, members = now, slices.Clone(labels)
		}
		if err := f.Step(); err != nil {
			return nil, err
		}
		next := f.Shape()
		now, labels = next, is.follow(now, next, labels)
	}
	is.joinDependent(len(crowd{}))
	numbers, count := is.number()
	for i, member := range members {
		members[i] = numbers[member]
	}
	return distribute(cells, members, count), nil
}

// feeders divides the objects into those that run into the rest, if it repeats
// with a period and a move, and the others. Seen from the rest, each object of a
// stream takes the place of the next every period, so a stream is a chain.
func (p *peeled) feeders(period int64, move geom.Cell) (feeding, others []*Object) {
	const rest, nobody = -1, -2
	owners := slices.Repeat([]int{rest}, len(p.cells))
	for i, o := range p.objects {
		for _, c := range o.Phases[0] {
			at, _ := p.cells.search(c)
			owners[at] = i
		}
	}
	previous := map[int][]int{} // the objects that take each one's place
	for i, o := range p.objects {
		successor, next := geom.Cell{}.Sub(move), nobody
		if cells := o.At(period); p.cells.contains(cells, successor) {
			at, _ := p.cells.search(cells[0].Add(successor))
			next = owners[at]
		}
		previous[next] = append(previous[next], i)
	}
	feeds := make([]bool, len(p.objects))
	for queue := previous[rest]; len(queue) > 0; queue = append(queue[1:], previous[queue[0]]...) {
		feeds[queue[0]] = true
	}
	for i, o := range p.objects {
		if feeds[i] {
			feeding = append(feeding, o)
		} else {
			others = append(others, o)
		}
	}
	return feeding, others
}

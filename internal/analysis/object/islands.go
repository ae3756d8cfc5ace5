package object

import (
	"slices"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/rule"
)

// islands divides the cells of a run into sets that must stay together, because
// they touch or descend from each other. One island can then affect another in
// only one way: by crowding a dead cell between them, so that it is not born.
//
// The members of the sets are the indexes of the first generation's cells. A cell
// of any generation is labeled with some member of its island.
type islands struct {
	unionFind
	rule   rule.Rule
	crowds []crowd // each once, in the order found
	seen   map[crowd]bool
}

// maxCrowd is the most islands around one cell without touching: one at each corner.
const maxCrowd = 4

// crowd is the neighborhood of a cell that stays dead, divided among the islands
// that have cells in it. Unused entries are zero.
type crowd [maxCrowd]crowdPart

// crowdPart is the cells of one island in a crowd.
type crowdPart struct {
	label     int32
	neighbors int // as the bits of a rule's neighborhood
}

func newIslands(r rule.Rule, first Shape) *islands {
	return &islands{unionFind: newUnionFind(len(first)), rule: r}
}

// firstLabels returns the labels of the first generation: each cell's own index.
func (is *islands) firstLabels() []int32 { return newUnionFind(len(is.unionFind)) }

// follow takes the labels of one generation, and returns those of the next. The
// parents of a cell are joined into one island, to which the cell belongs.
func (is *islands) follow(now, next Shape, labels []int32) []int32 {
	nextLabels := slices.Repeat([]int32{-1}, len(next))
	closePairs(next, now, 1, func(child, parent int) {
		if nextLabels[child] < 0 {
			nextLabels[child] = is.find(labels[parent])
		} else if nextLabels[child] != labels[parent] {
			is.join(nextLabels[child], labels[parent])
		}
	})
	is.noteCrowds(now, labels)
	return nextLabels
}

// noteCrowds joins the islands that touch in one generation, and records a crowd
// for each common neighbor of two islands that do not.
func (is *islands) noteCrowds(cells Shape, labels []int32) {
	var near [][2]int
	closeUnlikePairs(cells, labels, reach, func(i, j int) {
		d := cells[i].Sub(cells[j]) // d.Y is not negative
		if max(d.X, -d.X, d.Y) == 1 {
			is.join(labels[i], labels[j])
		} else {
			near = append(near, [2]int{i, j})
		}
	})
	for _, pair := range near {
		if is.find(labels[pair[0]]) == is.find(labels[pair[1]]) {
			continue
		}
		a, b := cells[pair[0]], cells[pair[1]]
		for y := a.Y - 1; y <= b.Y+1; y++ {
			for x := max(a.X, b.X) - 1; x <= min(a.X, b.X)+1; x++ {
				is.noteCrowd(geom.Cell{X: x, Y: y}, cells, labels)
			}
		}
	}
}

func (is *islands) noteCrowd(center geom.Cell, cells Shape, labels []int32) {
	var c crowd
	for dy := int64(-1); dy <= 1; dy++ {
		i, _ := cells.search(geom.Cell{X: center.X - 1, Y: center.Y + dy})
		for ; i < len(cells) && cells[i].Y == center.Y+dy && cells[i].X <= center.X+1; i++ {
			c.add(is.find(labels[i]), rule.NeighborBit(cells[i].X-center.X, dy))
		}
	}
	if is.seen == nil {
		is.seen = map[crowd]bool{}
	}
	if !is.seen[c] {
		is.seen[c] = true
		is.crowds = append(is.crowds, c)
	}
}

// add adds cells to the part that has a label.
func (c *crowd) add(label int32, neighbors int) {
	for i := range c {
		if part := &c[i]; part.neighbors == 0 || part.label == label {
			part.label = label
			part.neighbors |= neighbors
			return
		}
	}
}

// regrouped returns the crowd with each label replaced. Parts that get the same
// label are merged.
func (c crowd) regrouped(replace func(int32) int32) (merged crowd) {
	for _, part := range c {
		if part.neighbors != 0 {
			merged.add(replace(part.label), part.neighbors)
		}
	}
	return merged
}

// needed reports whether the parts of a crowd need each other, because one of
// them alone would cause a birth.
func (is *islands) needed(c crowd) bool {
	return c[1].neighbors != 0 && slices.ContainsFunc(c[:], func(part crowdPart) bool { return is.rule.Next(part.neighbors) })
}

// joinDependent joins the islands of every needed crowd that has at most so
// many parts. It reports whether no needed crowd is left, so that each island can stand alone.
func (is *islands) joinDependent(most int) (independent bool) {
	for changed := true; changed; {
		changed, independent = false, true
		for _, c := range is.crowds {
			c = c.regrouped(is.find)
			if !is.needed(c) {
				continue
			}
			if most < len(c) && c[most].neighbors != 0 {
				independent = false
				continue
			}
			for _, part := range c {
				if part.neighbors != 0 {
					is.join(c[0].label, part.label)
				}
			}
			changed = true
		}
	}
	return independent
}

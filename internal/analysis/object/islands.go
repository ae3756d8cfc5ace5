package object

import (
	"slices"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/rule"
)

// islands are sets of cells that must stay together because they touch. One
// island can affect another in only one way: by crowding a dead cell between
// them, so that it is not born.
//
// A cell of any generation is labeled with a member of its island, and the
// members are the indexes of the first generation's cells.
type islands struct {
	sets
	rule   rule.Rule
	crowds []crowd
	seen   map[crowd]bool
}

// crowd is the neighborhood of a cell that stays dead, shared out among the
// islands there. Only four fit, one at each corner. Unused entries are zero.
type crowd [4]share

type share struct {
	label     int32
	neighbors int
}

func newIslands(r rule.Rule, first Shape) *islands {
	return &islands{sets: newSets(len(first)), rule: r}
}

// start returns the labels of the first generation.
func (is *islands) start() []int32 { return newSets(len(is.sets)) }

// follow takes the labels of one generation, and returns those of the next.
func (is *islands) follow(now, next Shape, labels []int32) []int32 {
	nextLabels := slices.Repeat([]int32{-1}, len(next))
	pairs(next, now, 1, func(child, parent int) {
		if nextLabels[child] < 0 {
			nextLabels[child] = is.find(labels[parent])
		} else if nextLabels[child] != labels[parent] {
			is.join(nextLabels[child], labels[parent])
		}
	})
	is.noteCrowds(now, labels)
	return nextLabels
}

// noteCrowds joins the islands that touch in one generation, and records where
// others come within reach.
func (is *islands) noteCrowds(cells Shape, labels []int32) {
	var near [][2]int
	strangers(cells, labels, reach, func(i, j int) {
		if d := cells[i].Sub(cells[j]); max(d.X, -d.X, d.Y) == 1 {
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
			c.add(is.find(labels[i]), neighborBit(cells[i].X-center.X, dy))
		}
	}
	if is.seen == nil {
		is.seen = map[crowd]bool{}
	}
	if !is.seen[c] {
		is.seen[c], is.crowds = true, append(is.crowds, c)
	}
}

func (c *crowd) add(label int32, neighbors int) {
	for i := range c {
		if s := &c[i]; s.neighbors == 0 || s.label == label {
			s.label, s.neighbors = label, s.neighbors|neighbors
			return
		}
	}
}

// regrouped returns the crowd with each label replaced, equal ones being merged.
func (c crowd) regrouped(replace func(int32) int32) (merged crowd) {
	for _, s := range c {
		if s.neighbors != 0 {
			merged.add(replace(s.label), s.neighbors)
		}
	}
	return merged
}

// needed reports whether a share of the crowd would give birth without the others.
func (is *islands) needed(c crowd) bool {
	return c[1].neighbors != 0 && slices.ContainsFunc(c[:], func(s share) bool { return is.rule.Next(s.neighbors) })
}

// joinDependent joins the islands of every needed crowd that has at most so
// many. It reports whether that leaves none, so that each island can stand alone.
func (is *islands) joinDependent(most int) (independent bool) {
	for changed := true; changed; {
		changed, independent = false, true
		for _, c := range is.crowds {
			if c = c.regrouped(is.find); !is.needed(c) {
				continue
			}
			if most < len(c) && c[most].neighbors != 0 {
				independent = false
				continue
			}
			for _, s := range c {
				if s.neighbors != 0 {
					is.join(c[0].label, s.label)
				}
			}
			changed = true
		}
	}
	return independent
}

// divide puts the members into sets that can each stand alone, and returns the
// number of each one's set. There is one set only if there is no other way.
func (is *islands) divide() (labels []int32, count int) {
	// Where two islands share a needed crowd there is no choice. Where more do,
	// one may lean on either of two others.
	independent := is.joinDependent(2)
	labels, count = is.number()
	if independent {
		return labels, count
	}
	c := coloring{islands: is, colors: make([]int32, count), last: make([][]crowd, count)}
	for _, each := range is.crowds {
		each = each.regrouped(func(member int32) int32 { return labels[member] })
		last := slices.MaxFunc(each[:], func(a, b share) int { return int(a.label - b.label) }).label
		c.last[last] = append(c.last[last], each)
	}
	for most := int32(2); most <= maxSets; most++ {
		if c.tries = maxTries; c.extend(1, 1, most) {
			for i, label := range labels {
				labels[i] = c.colors[label]
			}
			return labels, int(slices.Max(c.colors)) + 1
		}
	}
	return make([]int32, len(labels)), 1
}

const (
	// maxSets is the most sets that a group is divided into at once.
	maxSets = 4
	// maxTries ends a search that has gone exponential, leaving the group whole.
	maxTries = 1 << 20
)

// coloring searches for a way to divide islands.
type coloring struct {
	*islands
	colors []int32
	last   [][]crowd // for each island, the crowds that have no later one
	tries  int
}

// extend colors the islands from one on, given how many colors the earlier ones use.
func (c *coloring) extend(island int, used, most int32) bool {
	if island == len(c.colors) {
		return used > 1
	}
	broken := func(each crowd) bool {
		return c.needed(each.regrouped(func(label int32) int32 { return c.colors[label] }))
	}
	for color := range min(used+1, most) {
		c.colors[island] = color
		if c.tries--; c.tries > 0 && !slices.ContainsFunc(c.last[island], broken) && c.extend(island+1, max(used, color+1), most) {
			return true
		}
	}
	return false
}

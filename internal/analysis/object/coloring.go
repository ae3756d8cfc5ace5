package object

import "slices"

const (
	// maxColors is the most sets that a group is divided into at once. The islands
	// lie in the plane, so the four color theorem suggests that more are never needed.
	maxColors = 4
	// maxTries ends a search that has gone exponential, which leaves the group whole.
	// It is a round number, and a census's results depend on it.
	maxTries = 1 << 20
)

// divide puts the members into sets that can each stand alone, and returns the
// number of each member's set. There is one set only if no other way was found.
func (is *islands) divide() (labels []int32, count int) {
	// Two islands that alone make a needed crowd must stay together. In a crowd of
	// three or more, an island may be able to do with either of two others.
	independent := is.joinDependent(2)
	labels, count = is.number()
	if independent {
		return labels, count
	}
	c := coloring{islands: is, colors: make([]int32, count), completed: make([][]crowd, count)}
	for _, each := range is.crowds {
		each = each.regrouped(func(member int32) int32 { return labels[member] })
		last := slices.MaxFunc(each[:], func(a, b crowdPart) int { return int(a.label - b.label) }).label
		c.completed[last] = append(c.completed[last], each)
	}
	for most := int32(2); most <= maxColors; most++ {
		c.triesLeft = maxTries
		if c.extend(1, 1, most) {
			for i, label := range labels {
				labels[i] = c.colors[label]
			}
			return labels, int(slices.Max(c.colors)) + 1
		}
	}
	return make([]int32, len(labels)), 1
}

// coloring is a backtracking search. It gives each island a color, so that the
// islands of each color can stand without the rest.
type coloring struct {
	*islands
	colors []int32
	// completed has, for each island, the crowds that have no later island. Those
	// can be checked as soon as it has a color.
	completed [][]crowd
	triesLeft int
}

// extend colors an island and all later ones, with at most so many colors in all,
// given how many the earlier islands use. It succeeds only with two or more.
func (c *coloring) extend(island int, used, most int32) bool {
	if island == len(c.colors) {
		return used > 1
	}
	broken := func(each crowd) bool {
		return c.needed(each.regrouped(func(label int32) int32 { return c.colors[label] }))
	}
	for color := range min(used+1, most) {
		c.colors[island] = color
		c.triesLeft--
		if c.triesLeft > 0 && !slices.ContainsFunc(c.completed[island], broken) && c.extend(island+1, max(used, color+1), most) {
			return true
		}
	}
	return false
}

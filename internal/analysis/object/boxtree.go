package object

import (
	"cmp"
	"iter"
	"slices"
)

// maxLeafObjects is the most objects in a leaf of a boxTree. The value is an
// estimate that affects only speed.
const maxLeafObjects = 8

// boxTree is a bounding-volume tree over objects of one velocity. If the boxes of
// two trees never meet, that rules out all the pairs of their objects at once.
type boxTree struct {
	box     movingBox // holds all the objects
	objects []*Object
	halves  []*boxTree // nil in a leaf
}

// newBoxTree halves the objects along the longer side of their box, again and
// again. It reorders them.
func newBoxTree(objects []*Object) *boxTree {
	tree := &boxTree{box: objects[0].movingBox(), objects: objects}
	for _, o := range objects[1:] {
		tree.box = tree.box.union(o.movingBox())
	}
	if len(objects) > maxLeafObjects {
		axis := 0
		if tree.box.radius[1] > tree.box.radius[0] {
			axis = 1
		}
		slices.SortFunc(objects, func(a, b *Object) int { return cmp.Compare(a.movingBox().center[axis], b.movingBox().center[axis]) })
		tree.halves = []*boxTree{newBoxTree(objects[:len(objects)/2]), newBoxTree(objects[len(objects)/2:])}
	}
	return tree
}

// crossingPairs yields every pair of objects that have different velocities and
// meet between the times from and *to, and some pairs that do not meet. The
// caller may lower *to during the loop, which rules out more pairs.
func crossingPairs(objects []*Object, from int64, to *int64) iter.Seq2[*Object, *Object] {
	return func(yield func(a, b *Object) bool) {
		groups := byVelocity(objects)
		if len(groups) < 2 {
			return
		}
		var trees []*boxTree
		for _, group := range groups {
			tree := newBoxTree(group)
			for _, earlier := range trees {
				if !yieldCrossing(tree, earlier, from, to, yield) {
					return
				}
			}
			trees = append(trees, tree)
		}
	}
}

// yieldCrossing is crossingPairs for two trees. It returns false once yield has.
func yieldCrossing(a, b *boxTree, from int64, to *int64, yield func(a, b *Object) bool) bool {
	when := newGap(a.box, b.box, relativeVelocity(a.objects[0], b.objects[0])).timesInReach(from)
	first, _ := when.integers()
	if when.empty() || first > *to {
		return true
	}
	if len(a.objects) < len(b.objects) {
		a, b = b, a
	}
	if a.halves != nil {
		return yieldCrossing(a.halves[0], b, from, to, yield) && yieldCrossing(a.halves[1], b, from, to, yield)
	}
	for _, o := range a.objects {
		for _, other := range b.objects {
			if !yield(o, other) {
				return false
			}
		}
	}
	return true
}

package patterns

import (
	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/pattern"
)

// entryBytes estimates what a Footprint's own map spends on a node: a slot of 16
// bytes, in a table that is about half full after it has grown.
const entryBytes = 32

// Footprint counts the memory that a set of patterns holds, by keeping a
// reference count for each quadtree node. A node that several patterns share
// counts once. So an edited copy of a pattern adds only the path to the changed
// cells, and only that path is walked. The zero Footprint is an empty set.
type Footprint struct {
	references map[*pattern.Node]int32
	bytes      int64
}

// Bytes returns the memory that the patterns hold together.
func (f *Footprint) Bytes() int64 { return f.bytes }

// Add puts patterns in the set. One pattern may be added several times.
func (f *Footprint) Add(patterns ...life.Pattern) { f.countAll(patterns, +1) }

// Remove undoes one Add of each pattern.
func (f *Footprint) Remove(patterns ...life.Pattern) { f.countAll(patterns, -1) }

func (f *Footprint) countAll(patterns []life.Pattern, by int32) {
	if f.references == nil {
		f.references = map[*pattern.Node]int32{}
	}
	for _, p := range patterns {
		for i := range tree(p).Planes() {
			root, _, _ := tree(p).Plane(i).Tree()
			f.count(root, by)
		}
		f.bytes += int64(by) * textBytes(p)
	}
}

// count changes a node's reference count. The node's bytes and its children are
// counted only when it gains its first reference or loses its last.
func (f *Footprint) count(n *pattern.Node, by int32) {
	if n == nil {
		return
	}
	before := f.references[n]
	if before+by == 0 {
		delete(f.references, n)
	} else {
		f.references[n] = before + by
		if before != 0 {
			return
		}
	}
	if n.Level == pattern.LeafLevel {
		f.bytes += int64(by) * (pattern.LeafBytes + entryBytes)
		return
	}
	f.bytes += int64(by) * (pattern.BranchBytes + entryBytes)
	for _, child := range n.Children {
		f.count(child, by)
	}
}

func textBytes(p life.Pattern) int64 {
	total := len(p.Name())
	for _, comment := range tree(p).Comments() {
		total += len(comment)
	}
	return int64(total)
}

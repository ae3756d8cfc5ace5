package format

import "github.com/boundless-life/life/internal/pattern"

// A quarter is 16×16 cells: bit x of element y is the cell (x, y).
type quarter [2 * blockSize]uint16

// macrocellPlane holds one plane of the nodes that are larger than a block. In each list, item 0 is the empty node.
type macrocellPlane struct {
	quarters  list[quarter]       // of 16×16 cells
	trees     list[*pattern.Node] // from pattern.LeafLevel up
	treeBytes int64
}

// markPlane is a plane of the marks.
type markPlane struct {
	macrocellPlane
	values list[uint64] // for each node, what [macrocellNode.value] is for the live cells
}

func newMacrocellPlane() (m macrocellPlane) {
	m.quarters.add(quarter{})
	m.trees.add(nil)
	return m
}

func (m *macrocellPlane) bytes() int64 {
	// An item of the trees takes 8 bytes, and a quarter 32.
	return 8*int64(m.trees.length) + 32*int64(m.quarters.length) + m.treeBytes
}

// join makes a node from four children. The children and the result are blocks, or indexes in
// the lists for their levels.
func (m *macrocellPlane) join(level int, b [4]uint64) uint64 {
	children := [4]uint32{uint32(b[0]), uint32(b[1]), uint32(b[2]), uint32(b[3])}
	switch {
	case level > blockLevel+1 && children == [4]uint32{}, b == [4]uint64{}:
		return 0
	case level > pattern.LeafLevel:
		m.treeBytes += pattern.BranchBytes
		return uint64(m.trees.add(pattern.NewBranch(m.trees.four(children))))
	case level == pattern.LeafLevel:
		nw, ne, sw, se := m.quarters.at(children[0]), m.quarters.at(children[1]), m.quarters.at(children[2]), m.quarters.at(children[3])
		var rows pattern.Leaf
		for y := range nw {
			rows[y], rows[len(nw)+y] = uint32(nw[y])|uint32(ne[y])<<len(nw), uint32(sw[y])|uint32(se[y])<<len(nw)
		}
		m.treeBytes += pattern.LeafBytes
		return uint64(m.trees.add(pattern.NewLeaf(&rows)))
	case level > blockLevel:
		return uint64(m.quarters.add(newQuarter(b)))
	}
	half := 1 << (level - 1)
	return b[0] | b[1]<<half | (b[2]|b[3]<<half)<<(half*blockSize)
}

func newQuarter(blocks [4]uint64) (rows quarter) {
	nw, ne, sw, se := blocks[0], blocks[1], blocks[2], blocks[3]
	for y := range blockSize {
		rows[y], rows[blockSize+y] = uint16(uint8(nw))|uint16(ne)<<blockSize, uint16(uint8(sw))|uint16(se)<<blockSize
		nw, ne, sw, se = nw>>blockSize, ne>>blockSize, sw>>blockSize, se>>blockSize
	}
	return rows
}

// cells returns the pattern whose root is the node with the given level and value.
func (m *macrocellPlane) cells(level int, value uint64) pattern.Pattern {
	x, y := macrocellCorner(level)
	// A root that is smaller than a leaf goes in the corner of one.
	for level = max(level, blockLevel); level < pattern.LeafLevel; level++ {
		value = m.join(level+1, [4]uint64{pattern.NW: value})
	}
	return pattern.New(*m.trees.at(uint32(value)), x, y)
}

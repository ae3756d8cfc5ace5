package format

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/quote"
	"github.com/boundless-life/life/internal/rule"
)

// A macrocell file lists the nodes of a quadtree, one on each line, numbered from 1.
// A line is 8×8 cells such as "$.*$**$", or a level and the numbers of four earlier
// nodes such as "4 1 0 0 2", where 0 is empty. The last node is the pattern.
// With more than two states the smallest nodes have level 1, and their numbers are the states of 2×2 cells.
//
// The file's smallest nodes are smaller than our leaves of 32×32, so the reader
// keeps each plane of a node in one of three forms:
//
//	up to 8×8    a block: a uint64 whose bit 8y+x is the cell (x, y)
//	16×16        a quarter of a leaf
//	from 32×32   a *pattern.Node

const (
	blockLevel = 3
	blockSize  = 1 << blockLevel

	checkpointTag = "#C life-checkpoint "
)

// ErrIncompleteTree is the cause of the syntax error for a macrocell file that lacks its last lines.
var ErrIncompleteTree = errors.New("the file is cut short: some nodes are no part of the last one, which must be the whole pattern")

// macrocellCorner returns the top-left cell of a root. Golly centers the root on the
// origin with y growing upward, which puts it one row lower in our coordinates.
func macrocellCorner(level int) (x, y *big.Int) {
	x = geom.Neg(geom.Pow2(level - 1))
	return x, geom.Add(x, big.NewInt(1))
}

// macrocellNode is a line of the file. A leaf of random cells takes 21 lines (16 blocks,
// 4 quarters and itself), so the struct is kept to 9 bytes. A larger one would keep
// a checkpoint from being read under the memory cap that it was written under.
type macrocellNode struct {
	// data is a block. For a larger node it has the level in its high half, and the index
	// in the list for that level in its low half. As bytes it needs no alignment.
	data [8]byte
	tag  uint8 // the level of a block or else 0, and the bit isChild
}

const (
	// isChild is set in the tag of a node that a later node refers to.
	isChild            = 0x80
	macrocellNodeBytes = 9
)

// value returns a block, or a number whose low half is an index.
func (n *macrocellNode) value() uint64 { return binary.LittleEndian.Uint64(n.data[:]) }

func (n *macrocellNode) level() int {
	if level := n.tag &^ isChild; level != 0 {
		return int(level)
	}
	return int(n.value() >> 32)
}

// macrocellReader holds the nodes read so far. In each of its lists, item 0 is the empty node.
type macrocellReader struct {
	*reader
	nodes      list[macrocellNode] // by number
	live       macrocellPlane
	markPlanes []*markPlane // each is added when a cell first needs it
	hasFrames  bool         // the file has a Golly timeline, whose frames are no part of the last node

	batch   []branchLine // read, but not yet among the nodes
	fetched uint64       // see prefetch
}

func (m *macrocellReader) checkSize() error {
	if m.nodes.length > maxNodes {
		return tooLarge("it has over %d nodes", maxNodes)
	}
	size := macrocellNodeBytes*int64(m.nodes.length) + m.live.bytes()
	for _, plane := range m.markPlanes {
		size += 8*int64(plane.values.length) + plane.bytes()
	}
	return m.treeMemory.growTo(size)
}

func readMacrocell(r *reader) error {
	m := macrocellReader{reader: r, live: newMacrocellPlane()}
	m.nodes.add(macrocellNode{tag: isChild})
	for line := range r.lines() {
		if err := m.readLine(bytes.TrimSpace(line)); err != nil {
			return err
		}
		if err := m.checkSize(); err != nil {
			return err
		}
	}
	if err := m.flush(); err != nil {
		return err
	}
	return m.finish()
}

func (m *macrocellReader) readLine(line []byte) error {
	switch {
	case len(line) == 0:
		return nil
	case isDigit(line[0]):
		return m.queueBranch(line)
	case len(m.batch) > 0:
		if err := m.flush(); err != nil {
			return err
		}
	}
	switch {
	case line[0] == '#':
		return m.readComment(line)
	case m.nodes.length > 1 && (isFrameHeading(line) || startsFold(line, "[M2]")):
		return errors.New("a second pattern starts here, but a macrocell file holds only one")
	case line[0] != '[':
		return m.readBlock(line)
	case !startsFold(line, "[M2]"):
		return fmt.Errorf("unexpected %s among the nodes of a macrocell file", excerpt(line))
	}
	return nil
}

func (m *macrocellReader) readComment(line []byte) (err error) {
	if marker, ok := bytes.CutPrefix(line, []byte(checkpointTag)); ok {
		m.doc.Checkpoint = quote.Clean(string(marker))
		return nil
	}
	if startsFold(line, "#FRAME") {
		m.hasFrames = true
		return nil
	}
	tag, text := cutTag(line)
	switch tag {
	case 'R', 'r':
		err = m.setRule(string(bytes.TrimSpace(text)), m.line)
	case 'G', 'g':
		m.generation, err = parseGeneration(string(text))
	case 'N', 'n':
		m.setName(text)
	case 'C', 'c', 'D', 'O', 0:
		m.comment(text)
	}
	return err
}

func (m *macrocellReader) add(level int, value uint64) {
	var n macrocellNode
	if level <= blockLevel {
		n.tag = uint8(level)
	} else {
		value |= uint64(level) << 32
	}
	binary.LittleEndian.PutUint64(n.data[:], value)
	m.nodes.add(n)
}

// readBlock reads a line such as "$.*$**$".
func (m *macrocellReader) readBlock(line []byte) error {
	// '.' and '*' differ only in this bit. Using it avoids a branch that the CPU cannot predict.
	const deadBit = '.' ^ '*'
	var block uint64
	x, y := 0, 0
	for i, c := range line {
		switch {
		case c == '$':
			x, y = 0, y+1
		case c|deadBit != '.':
			return fmt.Errorf("unexpected character %s in a macrocell leaf", character(line[i:]))
		case x|y >= blockSize:
			return errors.New("a cell lies outside the 8×8 of a macrocell leaf")
		default:
			block |= uint64(^c&deadBit) / deadBit << ((blockSize*y + x) & 63)
			x++
		}
	}
	m.add(blockLevel, block)
	for _, plane := range m.markPlanes {
		plane.values.add(0)
	}
	return nil
}

// addBranch adds the node of a line that has a level and the numbers of four children.
func (m *macrocellReader) addBranch(numbers *[5]int) error {
	level, parts := numbers[0], (*[4]int)(numbers[1:])
	switch {
	case level > maxLevel:
		return tooLarge("the tree is over %d levels deep", maxLevel)
	case level == 1:
		return m.readStates(*parts)
	}
	var children [4]uint64
	for quadrant, number := range parts {
		if number >= m.nodes.length {
			return fmt.Errorf("node %d is not defined yet: this is node %d, and its children must come before it", number, m.nodes.length)
		}
		child := m.nodes.at(uint32(number))
		children[quadrant] = child.value()
		child.tag |= isChild
		if found := child.level(); number != 0 && found != level-1 {
			return fmt.Errorf("node %d has level %d, so it cannot be the child of a node of level %d", number, found, level)
		}
	}
	m.add(level, m.live.join(level, children))
	for _, plane := range m.markPlanes {
		for quadrant, number := range parts {
			children[quadrant] = *plane.values.at(uint32(number))
		}
		plane.values.add(plane.join(level, children))
	}
	return nil
}

// readStates adds a node of level 1, whose four numbers are the states of its cells.
func (m *macrocellReader) readStates(states [4]int) error {
	var blocks [rule.MaxPlanes]uint64
	for quadrant, state := range states {
		stored, err := m.stateBits(state)
		if err != nil {
			return err
		}
		if err := m.addPlanes(bits.Len(stored)); err != nil {
			return err
		}
		for i := range bits.Len(stored) {
			blocks[i] |= uint64(stored>>i&1) << (quadrant/2*blockSize + quadrant%2)
		}
	}
	m.add(1, blocks[0])
	for i, plane := range m.markPlanes {
		plane.values.add(blocks[1+i])
	}
	return nil
}

// addPlanes adds planes of marks until there are so many planes in all. The nodes so far are empty in them.
func (m *macrocellReader) addPlanes(planes int) error {
	for 1+len(m.markPlanes) < planes {
		if err := m.treeMemory.grow(8 * int64(m.nodes.length)); err != nil {
			return err
		}
		plane := &markPlane{macrocellPlane: newMacrocellPlane()}
		for range m.nodes.length {
			plane.values.add(0)
		}
		m.markPlanes = append(m.markPlanes, plane)
	}
	return nil
}

// finish makes the last node the pattern.
func (m *macrocellReader) finish() error {
	m.keepPosition()
	last := uint32(m.nodes.length - 1)
	if last == 0 {
		return nil
	}
	root := m.nodes.at(last)
	m.tree = m.live.cells(root.level(), root.value())
	for _, plane := range m.markPlanes {
		m.markTrees = append(m.markTrees, plane.cells(root.level(), *plane.values.at(last)))
	}
	for number := range last {
		if !m.hasFrames && m.nodes.at(number).tag&isChild == 0 {
			return syntaxError(ErrIncompleteTree)
		}
	}
	return nil
}

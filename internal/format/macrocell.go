package format

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/pattern"
)

// A macrocell file's nodes are smaller than a tree's leaves. Up to blockLevel a
// node is a block: a word whose bit 8y+x is the cell (x, y).
const (
	blockLevel = 3
	blockSize  = 1 << blockLevel

	// About what a line costs, in the tree and in the reader's lists.
	macrocellNodeBytes = 128

	checkpointTag = "#C life-checkpoint "
)

// macrocellCorner returns the top-left cell of a root, which is centred one row below the origin.
func macrocellCorner(level int) (x, y *big.Int) {
	x = new(big.Int).Neg(pattern.Side(level - 1))
	return x, new(big.Int).Add(x, big.NewInt(1))
}

type macrocellNode struct {
	tree  *pattern.Node // from pattern.LeafLevel up
	block uint32        // below it, where its one or four blocks start
	level int32
}

type macrocellReader struct {
	*reader
	nodes     []macrocellNode // by number; 0 is empty
	blocks    []uint64        // the first four are empty
	isChild   []bool
	hasFrames bool
}

func readMacrocell(r *reader) error {
	m := macrocellReader{reader: r, nodes: make([]macrocellNode, 1), blocks: make([]uint64, 4), isChild: []bool{true}}
	for line := range r.lines() {
		var err error
		switch line = bytes.TrimSpace(line); {
		case len(line) == 0:
		case isDigit(line[0]):
			err = m.readBranch(line)
		case line[0] == '#':
			err = m.readComment(line)
		case line[0] != '[':
			err = m.readBlock(line)
		case len(m.nodes) > 1 || !startsFold(line, "[M2]"):
			err = fmt.Errorf("unexpected %s among the nodes of a macrocell file", excerpt(line))
		}
		if err == nil {
			err = r.memory.check(int64(len(m.nodes)) * macrocellNodeBytes)
		}
		if err != nil {
			return err
		}
	}
	m.finish()
	return nil
}

func (m *macrocellReader) readComment(line []byte) (err error) {
	if marker, ok := bytes.CutPrefix(line, []byte(checkpointTag)); ok {
		m.doc.Checkpoint = Clean(string(marker))
		return nil
	}
	if startsFold(line, "#FRAME") {
		m.hasFrames = true
		return nil
	}
	switch tag, text := cutTag(line); tag {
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

func (m *macrocellReader) add(n macrocellNode) {
	m.nodes, m.isChild = append(doubled(m.nodes), n), append(m.isChild, false)
}

// doubled makes room in a slice that is nearly full. Append grows a large one by
// only a quarter, and the copying shows.
func doubled[T any](s []T) []T {
	if cap(s)-len(s) >= 4 {
		return s
	}
	return slices.Grow(s, len(s))
}

func (m *macrocellReader) addBlocks(level int, blocks ...uint64) {
	m.add(macrocellNode{level: int32(level), block: uint32(len(m.blocks))})
	m.blocks = append(doubled(m.blocks), blocks...)
}

// readBlock reads a line such as "$.*$**$".
func (m *macrocellReader) readBlock(line []byte) error {
	var block uint64
	x, y := 0, 0
	for i, c := range line {
		switch {
		case c == '$':
			x, y = 0, y+1
		case c != '.' && c != '*':
			return fmt.Errorf("unexpected character %s in a macrocell leaf", character(line[i:]))
		case x|y >= blockSize:
			return errors.New("a cell lies outside the 8×8 of a macrocell leaf")
		default:
			block |= uint64(^c>>2&1) << ((blockSize*y + x) & 63) // only * lacks that bit
			x++
		}
	}
	m.addBlocks(blockLevel, block)
	return nil
}

// readBranch reads a line such as "5 2 0 4 6".
func (m *macrocellReader) readBranch(line []byte) error {
	numbers, ok := parseNumbers(line)
	level, parts := numbers[0], [4]int(numbers[1:])
	switch {
	case !ok || level == 0:
		return fmt.Errorf("a macrocell node is its level, from 1, and four numbers, but this is %s", excerpt(line))
	case level > maxLevel:
		return tooLarge("the tree is over %d levels deep", maxLevel)
	case level == 1:
		return m.readStates(parts)
	}
	var children [4]macrocellNode
	for quadrant, number := range parts {
		if number >= len(m.nodes) {
			return fmt.Errorf("node %d is not defined yet: this is node %d, and its children must come before it", number, len(m.nodes))
		}
		children[quadrant], m.isChild[number] = m.nodes[number], true
		if found := int(children[quadrant].level); number != 0 && found != level-1 {
			return fmt.Errorf("node %d has level %d, so it cannot be the child of a node of level %d", number, found, level)
		}
	}
	m.join(level, &children)
	return nil
}

// parseNumbers reads five numbers. One that is too large for any use comes back as the largest.
func parseNumbers(line []byte) (numbers [5]int, ok bool) {
	const largest = 1<<31 - 1
	i := 0
	for n := range numbers {
		for i < len(line) && (line[i] == ' ' || line[i] == '\t') {
			i++
		}
		start, value := i, int64(0)
		for ; i < len(line) && isDigit(line[i]); i++ {
			value = min(10*value+int64(line[i]-'0'), largest)
		}
		if i == start {
			return numbers, false
		}
		numbers[n] = int(value)
	}
	return numbers, i == len(line)
}

func (m *macrocellReader) readStates(states [4]int) error {
	var block uint64
	for quadrant, state := range states {
		alive, err := m.alive(state)
		if err != nil {
			return err
		}
		if alive {
			block |= 1 << (quadrant/2*blockSize + quadrant%2)
		}
	}
	m.addBlocks(1, block)
	return nil
}

func (m *macrocellReader) join(level int, children *[4]macrocellNode) {
	block := func(quadrant int) uint64 { return m.blocks[children[quadrant].block] }
	switch {
	case level > pattern.LeafLevel:
		tree := pattern.NewBranch([4]*pattern.Node{children[0].tree, children[1].tree, children[2].tree, children[3].tree})
		m.add(macrocellNode{level: int32(level), tree: tree})
	case level == pattern.LeafLevel:
		var rows pattern.Leaf
		for quadrant, child := range children {
			paint(&rows, quadrant, m.blocks[child.block:][:4])
		}
		m.add(macrocellNode{level: int32(level), tree: pattern.NewLeaf(&rows)})
	case level > blockLevel:
		m.addBlocks(level, block(0), block(1), block(2), block(3))
	default:
		half := 1 << (level - 1)
		m.addBlocks(level, block(0)|block(1)<<half|(block(2)|block(3)<<half)<<(half*blockSize))
	}
}

// paint draws up to four blocks in one quadrant of a leaf.
func paint(rows *pattern.Leaf, quadrant int, blocks []uint64) {
	for i, block := range blocks {
		left, top := blockCorner(quadrant, i)
		for y := top; block != 0; y, block = y+1, block>>blockSize {
			rows[y%pattern.LeafSize] |= uint32(uint8(block)) << (left % pattern.LeafSize)
		}
	}
}

// blockCorner returns where block i of a quadrant lies in its leaf.
func blockCorner(quadrant, i int) (x, y uint) {
	return uint(quadrant%2*2+i%2) * blockSize, uint(quadrant/2*2+i/2) * blockSize
}

func (m *macrocellReader) finish() {
	m.positioned()
	last := len(m.nodes) - 1
	root := m.nodes[last]
	if last == 0 {
		return
	}
	if root.level < pattern.LeafLevel {
		var rows pattern.Leaf
		paint(&rows, pattern.NW, m.blocks[root.block:])
		root.tree = pattern.NewLeaf(&rows)
	}
	x, y := macrocellCorner(int(root.level))
	m.tree = pattern.New(root.tree, x, y)
	if !m.hasFrames && slices.Contains(m.isChild[:last], false) {
		m.warn("some nodes are no part of the last one, which is the pattern: the file may be cut short")
	}
}

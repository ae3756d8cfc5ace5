package format

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/quote"
	"github.com/boundless-life/life/internal/rule"
)

// macrocellLevel returns the level of the smallest root that holds the cells.
func macrocellLevel(p pattern.Pattern) int {
	box, one := p.StateBounds(), big.NewInt(1)
	level := pattern.LeafLevel
	last := func(past *big.Int) *big.Int { return past.Sub(past, one) }
	for _, edge := range []*big.Int{last(box.Right()), last(last(box.Bottom())), box.X, last(box.Y)} {
		if edge.Sign() < 0 {
			edge.Not(edge)
		}
		level = max(level, edge.BitLen()+1)
	}
	return level
}

func checkMacrocell(p pattern.Pattern) error {
	// Finding the exact level walks the tree, so first try a bound from the root's size and position.
	if treeBits(p)+3 > maxLevel && macrocellLevel(p) > maxLevel {
		return fmt.Errorf("the tree is over %d levels deep", maxLevel)
	}
	return checkDigits(p.Generation())
}

func writeMacrocell(w *writer, p pattern.Pattern) error {
	fmt.Fprintf(w, "[M2] (Boundless Life)\n#R %v\n", p.Rule())
	if p.Generation().Sign() != 0 {
		fmt.Fprintf(w, "#G %v\n", p.Generation())
	}
	if w.options.Checkpoint != "" {
		fmt.Fprintf(w, "%s%s\n", checkpointTag, quote.Clean(w.options.Checkpoint))
	}
	if name := cleanName(p); name != "" {
		writeTagged(w, "#N", name)
	}
	for comment := range cleanComments(p) {
		if strings.HasPrefix("#C "+comment, checkpointTag) {
			comment = " " + comment // Otherwise the comment would make the file a checkpoint.
		}
		writeTagged(w, "#C", comment)
	}
	level := macrocellLevel(p)
	x, y := macrocellCorner(level)
	memory := w.options.Budget.UpTo(math.MaxInt64)
	defer memory.Close()
	out := macrocellWriter{w: w.Writer, rule: p.Rule(), memory: memory, slots: make([]nodeSlot, firstSlots)}
	_, err := pattern.FoldPlanes(w.ctx, p, x, y, level, out.leaf, out.branch)
	return cmp.Or(out.err, err)
}

const (
	// firstSlots is the size that the table starts at, whatever the budget. It must be a power of two.
	firstSlots = 64
	// slotBytes is the size of a nodeSlot.
	slotBytes = 20
)

// macrocellWriter writes each distinct node once, and refers to it by its number from
// then on. When its table cannot grow it forgets the nodes, and so writes some again.
type macrocellWriter struct {
	w       *bufio.Writer
	err     error
	rule    rule.Rule
	written uint32 // how many nodes, which is the number of the last one
	memory  *budget.Budget
	filled  int        // how many slots are in use
	slots   []nodeSlot // an open-addressed table of the nodes written
}

// nodeKey identifies a node by the numbers of its children. The key of a node that
// has cells is their bits, followed by two numbers that no node has.
type nodeKey [4]uint32

func cellsKey(cells uint64) nodeKey {
	return nodeKey{uint32(cells), uint32(cells >> 32), math.MaxUint32, math.MaxUint32}
}

type nodeSlot struct {
	key    nodeKey
	number uint32 // 0 if the slot is free
}

// slot returns the slot that has the key, or the free one where it belongs.
func (m *macrocellWriter) slot(key nodeKey) *nodeSlot {
	hash := pattern.HashPair(uint64(key[0])|uint64(key[1])<<32, uint64(key[2])|uint64(key[3])<<32)
	for i, _ := bits.Mul64(hash, uint64(len(m.slots))); ; i = (i + 1) & uint64(len(m.slots)-1) {
		if s := &m.slots[i]; s.number == 0 || s.key == key {
			return s
		}
	}
}

func (m *macrocellWriter) leaf(planes []pattern.Leaf) uint32 {
	if m.err != nil {
		return 0
	}
	if m.rule.Family() != rule.TwoStates {
		return m.square(planes, 0, 0, pattern.LeafLevel)
	}
	var children [4]uint32
	for quadrant := range children {
		children[quadrant] = m.quadrant(&planes[0], quadrant)
	}
	return m.branch(pattern.LeafLevel, children)
}

// square writes the part of a leaf whose top-left cell is (x, y), in a rule with more than two states.
func (m *macrocellWriter) square(planes []pattern.Leaf, x, y, level int) uint32 {
	if level == 1 {
		return m.states(planes, x, y)
	}
	var children [4]uint32
	half := 1 << (level - 1)
	for quadrant := range children {
		children[quadrant] = m.square(planes, x+quadrant%2*half, y+quadrant/2*half, level-1)
	}
	return m.branch(level, children)
}

// states writes the node of level 1 whose top-left cell is (x, y).
func (m *macrocellWriter) states(planes []pattern.Leaf, x, y int) uint32 {
	var stored uint64 // four bits for each plane
	for i := range planes {
		stored |= uint64(planes[i][y]>>x&3|planes[i][y+1]>>x&3<<2) << (4 * i)
	}
	if stored == 0 {
		return 0
	}
	key := cellsKey(stored)
	s := m.slot(key)
	if s.number != 0 {
		return s.number
	}
	var states [4]uint32
	for quadrant := range states {
		var cell uint
		for i := range planes {
			cell |= uint(stored>>(4*i+quadrant)&1) << i
		}
		states[quadrant] = uint32(m.rule.State(cell))
	}
	return m.writeNode(s, key, m.numbersLine(1, states))
}

func (m *macrocellWriter) quadrant(rows *pattern.Leaf, quadrant int) uint32 {
	var children [4]uint32
	for i := range children {
		left, top := uint(quadrant%2*2+i%2)*blockSize, uint(quadrant/2*2+i/2)*blockSize
		var block uint64
		for y, row := range rows[top:][:blockSize] {
			block |= uint64(uint8(row>>left)) << (blockSize * y)
		}
		children[i] = m.block(block)
	}
	return m.branch(blockLevel+1, children)
}

func (m *macrocellWriter) block(block uint64) uint32 {
	if block == 0 {
		return 0
	}
	key := cellsKey(block)
	s := m.slot(key)
	if s.number != 0 {
		return s.number
	}
	var line [blockSize*(blockSize+1) + 1]byte
	length := 0
	for rows := block; rows != 0; rows >>= blockSize {
		binary.LittleEndian.PutUint64(line[length:], spellRow(uint8(rows)))
		length += bits.Len8(uint8(rows)) + 1
		line[length-1] = '$'
	}
	return m.writeNode(s, key, append(m.w.AvailableBuffer(), line[:length]...))
}

// spellRow returns 8 cells as the characters . and *, the first in the lowest byte.
func spellRow(row uint8) uint64 {
	const bytewise = 0x0101010101010101
	// Copy the row to every byte, keep bit i of byte i, and turn each byte that is not 0 into 1.
	live := (uint64(row)*bytewise&0x8040201008040201 + 0x7f*bytewise) >> 7 & bytewise
	return '.'*bytewise - live*('.'-'*')
}

func (m *macrocellWriter) branch(level int, children [4]uint32) uint32 {
	if children == [4]uint32{} {
		return 0
	}
	s := m.slot(children)
	if s.number != 0 {
		return s.number
	}
	return m.writeNode(s, children, m.numbersLine(level, children))
}

func (m *macrocellWriter) numbersLine(level int, numbers [4]uint32) []byte {
	line := strconv.AppendInt(m.w.AvailableBuffer(), int64(level), 10)
	for _, number := range numbers {
		line = strconv.AppendUint(append(line, ' '), uint64(number), 10)
	}
	return line
}

func (m *macrocellWriter) writeNode(free *nodeSlot, key nodeKey, line []byte) uint32 {
	_, m.err = m.w.Write(append(line, '\n'))
	m.written++
	*free = nodeSlot{key, m.written}
	m.filled++
	if m.filled > len(m.slots)/4*3 {
		m.makeRoom()
	}
	return m.written
}

// makeRoom doubles the table, or empties it if the budget does not allow that. The
// old tables stay reserved, since the garbage collector may not have freed them.
func (m *macrocellWriter) makeRoom() {
	old := m.slots
	if err := m.memory.Reserve(2 * int64(len(old)) * slotBytes); err != nil {
		clear(m.slots)
		m.filled = 0
		return
	}
	m.slots = make([]nodeSlot, 2*len(old))
	for _, s := range old {
		if s.number != 0 {
			*m.slot(s.key) = s
		}
	}
}

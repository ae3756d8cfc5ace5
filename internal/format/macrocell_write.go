package format

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/boundless-life/life/internal/pattern"
)

// macrocellLevel returns the level of the smallest root that holds the live cells.
func macrocellLevel(p pattern.Pattern) int {
	box, one := p.Bounds(), big.NewInt(1)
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
	// The tree's own place is a bound that costs nothing.
	if root, x, y := p.Tree(); root != nil && max(root.Level, x.BitLen(), y.BitLen())+3 > maxLevel && macrocellLevel(p) > maxLevel {
		return fmt.Errorf("the tree is over %d levels deep", maxLevel)
	}
	return checkDigits(p.Generation())
}

func writeMacrocell(w *bufio.Writer, p pattern.Pattern, o WriteOptions) error {
	fmt.Fprintf(w, "[M2] (Boundless Life)\n#R %v\n", p.Rule())
	if p.Generation().Sign() != 0 {
		fmt.Fprintf(w, "#G %v\n", p.Generation())
	}
	if o.Checkpoint != "" {
		fmt.Fprintf(w, "%s%s\n", checkpointTag, Clean(o.Checkpoint))
	}
	if name := cleanName(p); name != "" {
		writeTagged(w, "#N", name)
	}
	for comment := range cleanComments(p) {
		if strings.HasPrefix("#C "+comment, checkpointTag) {
			comment = " " + comment // a comment cannot make a checkpoint
		}
		writeTagged(w, "#C", comment)
	}
	level := macrocellLevel(p)
	x, y := macrocellCorner(level)
	out := macrocellWriter{w: w, most: math.MaxInt64, slots: make([]nodeSlot, 64)}
	if o.Memory > 0 {
		out.most = o.Memory / slotBytes
	}
	pattern.Fold(p, x, y, level, out.leaf, out.branch)
	return out.err
}

// slotBytes is what a slot costs, with its share of the smaller tables before it.
const slotBytes = 40

// macrocellWriter writes each distinct node once, and knows it by its number from
// then on. Short of memory it forgets them, which only makes the file longer.
type macrocellWriter struct {
	w       *bufio.Writer
	err     error
	written uint32
	most    int64 // slots that it may have
	filled  int
	slots   []nodeSlot // an open-addressed table of the nodes written
}

// nodeKey is the numbers of a node's children, or a block and numbers that no node has.
type nodeKey [4]uint32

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

func (m *macrocellWriter) leaf(rows *pattern.Leaf) uint32 {
	if m.err != nil {
		return 0
	}
	var children [4]uint32
	for quadrant := range children {
		children[quadrant] = m.quadrant(rows, quadrant)
	}
	return m.branch(pattern.LeafLevel, children)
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
	key := nodeKey{uint32(block), uint32(block >> 32), math.MaxUint32, math.MaxUint32}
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

// spellRow returns 8 cells as . and *, the first in the lowest byte.
func spellRow(row uint8) uint64 {
	const bytewise = 0x0101010101010101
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
	line := strconv.AppendInt(m.w.AvailableBuffer(), int64(level), 10)
	for _, child := range children {
		line = strconv.AppendUint(append(line, ' '), uint64(child), 10)
	}
	return m.writeNode(s, children, line)
}

func (m *macrocellWriter) writeNode(free *nodeSlot, key nodeKey, line []byte) uint32 {
	_, m.err = m.w.Write(append(line, '\n'))
	m.written++
	*free = nodeSlot{key, m.written}
	if m.filled++; m.filled > len(m.slots)/4*3 {
		m.makeRoom()
	}
	return m.written
}

func (m *macrocellWriter) makeRoom() {
	old := m.slots
	if 2*int64(len(old)) > m.most {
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

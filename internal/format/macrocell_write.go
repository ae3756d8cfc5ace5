package format

import (
	"bufio"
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
	out := macrocellWriter{w: w, most: math.MaxInt64, blocks: map[uint64]uint32{}, branches: map[[4]uint32]uint32{}}
	if o.Memory > 0 {
		out.most = o.Memory / rememberedBytes
	}
	pattern.Fold(p, x, y, level, out.leaf, out.branch)
	return out.err
}

// rememberedBytes is about what a node costs in the writer's maps.
const rememberedBytes = 48

// macrocellWriter writes each distinct node once, and knows it by its number from
// then on. Short of memory it forgets them, which only makes the file longer.
type macrocellWriter struct {
	w        *bufio.Writer
	err      error
	written  uint32
	most     int64 // the nodes that it may remember
	blocks   map[uint64]uint32
	branches map[[4]uint32]uint32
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
		left, top := blockCorner(quadrant, i)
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
	number, ok := m.blocks[block]
	if !ok {
		line := m.w.AvailableBuffer()
		for rows := block; rows != 0; rows >>= blockSize {
			for x := range bits.Len8(uint8(rows)) {
				line = append(line, ".*"[rows>>x&1])
			}
			line = append(line, '$')
		}
		number = m.writeNode(line)
		m.blocks[block] = number
	}
	return number
}

func (m *macrocellWriter) branch(level int, children [4]uint32) uint32 {
	if children == [4]uint32{} {
		return 0
	}
	number, ok := m.branches[children]
	if !ok {
		line := strconv.AppendInt(m.w.AvailableBuffer(), int64(level), 10)
		for _, child := range children {
			line = strconv.AppendUint(append(line, ' '), uint64(child), 10)
		}
		number = m.writeNode(line)
		m.branches[children] = number
	}
	return number
}

func (m *macrocellWriter) writeNode(line []byte) uint32 {
	_, m.err = m.w.Write(append(line, '\n'))
	if int64(len(m.blocks)+len(m.branches)) >= m.most {
		clear(m.blocks)
		clear(m.branches)
	}
	m.written++
	return m.written
}

package pattern

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/geom"
)

// Canvas collects live cells in any order and makes a pattern of them. Its
// memory grows with the leaves touched, however far apart they are. The zero Canvas is empty.
type Canvas struct {
	patches map[geom.Cell]*patch
	last    *patch // the patch drawn on most recently
}

// patch is a leaf being drawn.
type patch struct {
	at   geom.Cell // its position, counted in leaves
	next *patch    // the patch drawn on after this one last time; the next row will likely go there too, which saves a map lookup
	rows Leaf
}

// Set makes the cell (x, y) live.
func (c *Canvas) Set(x, y int64) { c.SetWord(x, y, 1) }

// SetWord makes the cell (x+i, y) live for each bit i of word.
func (c *Canvas) SetWord(x, y int64, word uint64) {
	at := geom.Cell{X: x >> LeafLevel, Y: y >> LeafLevel}
	shift := uint(x) % LeafSize
	for word != 0 {
		if part := uint32(word << shift); part != 0 {
			c.patch(at).rows[uint(y)%LeafSize] |= part
		}
		word >>= LeafSize - shift
		at.X++
		shift = 0
	}
}

// SetRows is SetWord for consecutive rows, from y down.
func (c *Canvas) SetRows(x, y int64, rows []uint64) {
	for len(rows) > 0 {
		top := int(uint(y) % LeafSize)
		part := rows[:min(len(rows), LeafSize-top)]
		var columns uint64
		for _, row := range part {
			columns |= row
		}
		// A row spans up to three leaves. Each leaf gets the low 32 bits of row>>right<<left:
		// right drops the cells that earlier leaves took, and left is the row's offset in the first leaf.
		at := geom.Cell{X: x >> LeafLevel, Y: y >> LeafLevel}
		right, left := uint(0), uint(x)%LeafSize
		for ; columns>>right != 0; at.X++ {
			if uint32(columns>>right<<left) != 0 {
				leaf := c.patch(at).rows[top:]
				for i, row := range part {
					leaf[i] |= uint32(row >> (right % 64) << (left % 64))
				}
			}
			right += LeafSize - left
			left = 0
		}
		rows = rows[len(part):]
		y += int64(len(part))
	}
}

// Leaves returns how many leaves have been touched.
func (c *Canvas) Leaves() int { return len(c.patches) }

// patch returns the patch at a position, and adds it if there is none.
func (c *Canvas) patch(at geom.Cell) *patch {
	last := c.last
	switch {
	case last == nil:
		c.last = &patch{at: at}
		c.patches = map[geom.Cell]*patch{at: c.last}
	case last.at == at:
	case last.next != nil && last.next.at == at:
		c.last = last.next
	default:
		c.last = c.patches[at]
		if c.last == nil {
			c.last = &patch{at: at}
			c.patches[at] = c.last
		}
		last.next = c.last
	}
	return c.last
}

// Pattern returns the cells set so far.
func (c *Canvas) Pattern() Pattern {
	p, _ := c.Finish(context.Background())
	return p
}

// Finish is [Canvas.Pattern] that fails if ctx ends. A million leaves take seconds.
func (c *Canvas) Finish(ctx context.Context) (Pattern, error) {
	if c.last == nil {
		return Pattern{}, nil
	}
	patches := make([]*patch, 0, len(c.patches))
	least, most := c.last.at, c.last.at
	for at, p := range c.patches {
		patches = append(patches, p)
		least = geom.Cell{X: min(least.X, at.X), Y: min(least.Y, at.Y)}
		most = geom.Cell{X: max(most.X, at.X), Y: max(most.Y, at.Y)}
	}
	b := assembler{ctx: ctx, corner: least}
	root := b.assemble(patches, bits.Len64(uint64(max(most.X-least.X, most.Y-least.Y))))
	if b.err != nil {
		return Pattern{}, b.err
	}
	return New(root, big.NewInt(least.X<<LeafLevel), big.NewInt(least.Y<<LeafLevel)), nil
}

// assembler builds a tree from the patches of a canvas, from the root down.
type assembler struct {
	Interner
	ctx    context.Context
	err    error
	corner geom.Cell
}

// patchesPerCheck is the size from which a subtree checks the context. A smaller
// one takes only some milliseconds.
const patchesPerCheck = 1 << 12

// assemble builds the node, depth levels above the leaves, that holds the patches.
func (b *assembler) assemble(patches []*patch, depth int) *Node {
	if len(patches) >= patchesPerCheck && b.err == nil {
		b.err = b.ctx.Err()
	}
	if len(patches) == 0 || b.err != nil {
		return nil
	}
	if depth == 0 {
		return b.Leaf(&patches[0].rows)
	}
	depth--
	var children [4]*Node
	for south, half := range b.split(patches, alongY, depth) {
		for east, quarter := range b.split(half, alongX, depth) {
			children[2*south+east] = b.assemble(quarter, depth)
		}
	}
	return b.Branch(children)
}

// split partitions the patches, in place, by one bit of one coordinate.
func (b *assembler) split(patches []*patch, a axis, bit int) [2][]*patch {
	first := 0
	for i, p := range patches {
		if [2]int64{p.at.X - b.corner.X, p.at.Y - b.corner.Y}[a]>>bit&1 == 0 {
			patches[first], patches[i] = p, patches[first]
			first++
		}
	}
	return [2][]*patch{patches[:first], patches[first:]}
}

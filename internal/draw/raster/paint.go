package raster

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// nearLevels is how many levels above a pixel a node may be for its coordinates to fit
// in an int64, with room for adding the view's size.
const nearLevels = 60

// painter walks a tree. Its coordinates are pixels from the view's top left.
type painter struct {
	pix           []byte
	width, height int64
	scale         int
	perDoubling   float64 // the shade that twice the population adds
	mark          byte    // the bit of the marks that the tree holds, or 0 for the live cells
}

// paintStates draws a view of Scale 0 or more on empty states, given the shades of its live cells.
func paintStates(states, shades []byte, p pattern.Pattern, v View) {
	for i := 1; i < p.Planes(); i++ {
		paint(states, p.Plane(i), v, 1<<(i-1))
	}
	r := p.Rule()
	var stateOf [1 << rule.MaxPlanes]byte
	for stored := range stateOf {
		stateOf[stored] = byte(r.State(uint(stored)))
		if v.Scale > 0 && stored&1 != 0 {
			stateOf[stored] = 1
		}
	}
	for i, mark := range states {
		states[i] = stateOf[int(mark)<<1|int(min(shades[i], 1))]
	}
}

// paint draws one plane in a view of Scale 0 or more. With a mark of 0 it draws shades on empty
// pixels. Any other mark is added to the pixel of a single cell, and replaces a pixel of several.
func paint(pix []byte, plane pattern.Pattern, v View, mark byte) {
	root, x, y := plane.Tree()
	if root == nil {
		return
	}
	half := geom.Pow2(min(root.Level, v.Scale))
	half.Rsh(half, 1)
	pixel := func(tree, view *big.Int) *big.Int {
		at := new(big.Int).Sub(tree, view)
		return at.Add(at, half).Rsh(at, uint(v.Scale))
	}
	pt := painter{pix, int64(v.Width), int64(v.Height), v.Scale, (Full - Faint) / float64(2*max(v.Scale, 1)), mark}
	pt.far(root, pixel(x, v.X), pixel(y, v.Y))
}

// far draws a node of any size and place, using big integers. At most four nodes of
// each level overlap the view, so it is called only a few times for each level.
func (pt *painter) far(n *pattern.Node, x, y *big.Int) {
	levels := max(n.Level-pt.scale, 0)
	side := geom.Pow2(levels)
	overlaps := func(at *big.Int, size int64) bool {
		return at.Cmp(big.NewInt(size)) < 0 && (at.Sign() >= 0 || at.CmpAbs(side) < 0)
	}
	if !overlaps(x, pt.width) || !overlaps(y, pt.height) {
		return
	}
	if levels <= nearLevels {
		pt.near(n, x.Int64(), y.Int64())
		return
	}
	side.Rsh(side, 1)
	xs, ys := [2]*big.Int{x, new(big.Int).Add(x, side)}, [2]*big.Int{y, new(big.Int).Add(y, side)}
	for quadrant, child := range n.Children {
		if child != nil {
			pt.far(child, xs[quadrant%2], ys[quadrant/2])
		}
	}
}

// near draws a node that overlaps the view, and whose coordinates fit in an int64.
func (pt *painter) near(n *pattern.Node, x, y int64) {
	switch {
	case n.Level <= pt.scale:
		pt.pix[y*pt.width+x] = pt.shade(n.Mass)
	case n.Leaf != nil && pt.scale == 0:
		pt.cells(n.Leaf, x, y)
	case n.Leaf != nil:
		pt.blocks(n.Leaf, x, y)
	default:
		side := int64(1) << (n.Level - 1 - pt.scale)
		for quadrant, child := range &n.Children {
			x, y := x+int64(quadrant&1)*side, y+int64(quadrant>>1)*side
			if child != nil && x < pt.width && y < pt.height && x+side > 0 && y+side > 0 {
				pt.near(child, x, y)
			}
		}
	}
}

// visible returns the bits of a leaf's rows that are in view, when it starts at column x.
func (pt *painter) visible(x int64) uint32 {
	before := min(max(-x, 0)<<pt.scale, pattern.LeafSize)
	upTo := min((pt.width-x)<<pt.scale, pattern.LeafSize)
	return uint32(uint64(1)<<upTo - uint64(1)<<before)
}

// cells draws a leaf when each cell is one pixel.
func (pt *painter) cells(leaf *pattern.Leaf, x, y int64) {
	visible := pt.visible(x)
	ink := cmp.Or(pt.mark, Full)
	for i := max(-y, 0); i < min(pt.height-y, pattern.LeafSize); i++ {
		row := leaf[i] & visible
		start := (y+i)*pt.width + x
		if row != 0 && visible == math.MaxUint32 {
			pix := pt.pix[start:][:pattern.LeafSize]
			for at := 0; at < pattern.LeafSize; at += 8 {
				old := binary.LittleEndian.Uint64(pix[at:])
				binary.LittleEndian.PutUint64(pix[at:], old|pattern.UnpackByte(byte(row>>at))*uint64(ink))
			}
			continue
		}
		for ; row != 0; row &= row - 1 {
			pt.pix[start+int64(bits.TrailingZeros32(row))] |= ink
		}
	}
}

// blocks draws a leaf that is several pixels wide, each of several cells.
func (pt *painter) blocks(leaf *pattern.Leaf, x, y int64) {
	visible := pt.visible(x)
	side := int64(1) << pt.scale
	for i := max(-y, 0); i < min(pt.height-y, pattern.LeafSize>>pt.scale); i++ {
		rows := leaf[i*side:][:side]
		var occupied uint32
		for _, row := range rows {
			occupied |= row
		}
		for occupied &= visible; occupied != 0; {
			column := bits.TrailingZeros32(occupied) >> pt.scale
			block := (uint32(1)<<side - 1) << (column << pt.scale)
			count := 0
			for _, row := range rows {
				count += bits.OnesCount32(row & block)
			}
			pt.pix[(y+i)*pt.width+x+int64(column)] = pt.shade(float64(count))
			occupied &^= block
		}
	}
}

// shade returns the value of a pixel that holds at least one cell of the tree.
func (pt *painter) shade(population float64) byte {
	if pt.mark != 0 {
		return pt.mark
	}
	if population > math.MaxFloat64 {
		return Full
	}
	// Read as an integer, the bits of a float approximate its logarithm: exactly at
	// powers of two, and linearly between them. That is cheaper than math.Log2.
	log2 := float64(int64(math.Float64bits(population)))/(1<<52) - 1023
	return byte(Faint + 0.5 + log2*pt.perDoubling)
}

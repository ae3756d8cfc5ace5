package pattern

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"sync"

	"github.com/boundless-life/life/internal/geom"
)

// BlockReader gives cells in place. Patterns and engines all keep their cells in
// square blocks, whether leaves or tiles, and a reader gives a part of one at a time.
type BlockReader interface {
	// ReadBlock reads from the cell (x, y) to the right and the bottom edge of the
	// block that holds it, but no more than len(rows) rows. Bit i of rows[j] becomes
	// the cell (x+i, y+j). It returns the size of what it read, which is never 0.
	ReadBlock(x, y int64, rows []uint64) (width, height int)
}

// Scanner reads cells from a [BlockReader]. It holds the rows of a block, so that
// a caller who keeps a Scanner allocates nothing.
type Scanner struct{ rows [64]uint64 }

// Alive reports whether the cell (x, y) lives.
func (s *Scanner) Alive(from BlockReader, x, y int64) bool {
	from.ReadBlock(x, y, s.rows[:1])
	return s.rows[0]&1 != 0
}

// Copy fills the start of buf with a rectangle of cells, row by row: 1 for a live
// cell and 0 for a dead one.
func (s *Scanner) Copy(buf []byte, from BlockReader, x, y int64, width, height int) error {
	switch {
	case width < 0 || height < 0:
		return fmt.Errorf("a rectangle of %d×%d has a negative side", width, height)
	case width == 0 || height == 0:
		return nil
	case height > len(buf)/width:
		return fmt.Errorf("a buffer of %d bytes is too short for %d×%d cells", len(buf), width, height)
	case x > math.MaxInt64-int64(width-1) || y > math.MaxInt64-int64(height-1):
		return fmt.Errorf("%w: the rectangle reaches beyond int64", ErrTooLarge)
	}
	for top := 0; top < height; {
		rows := s.rows[:min(height-top, len(s.rows))]
		for left := 0; left < width; {
			columns, read := from.ReadBlock(x+int64(left), y+int64(top), rows)
			rows = rows[:read]
			columns = min(columns, width-left)
			if columns <= wideRow && wideRow <= width-left {
				unpackWide(buf[top*width+left:], width, rows) // The next block overwrites what is too much.
			} else {
				unpack(buf[top*width+left:], width, rows, columns)
			}
			left += columns
		}
		top += len(rows)
	}
	return nil
}

// unpacked is the table of [UnpackByte].
var unpacked = func() (table [256]uint64) {
	for b := range table {
		table[b] = table[b>>1]<<8 | uint64(b&1)
	}
	return table
}()

// UnpackByte turns each bit of b into a byte that is 0 or 1, the lowest bit into the lowest byte.
func UnpackByte(b byte) uint64 { return unpacked[b] }

// unpack writes so many columns of rows to buf as a byte each. The rows of buf are stride bytes apart.
func unpack(buf []byte, stride int, rows []uint64, columns int) {
	for y, row := range rows {
		cells := buf[y*stride:][:columns]
		for ; len(cells) >= 8; cells, row = cells[8:], row>>8 {
			binary.LittleEndian.PutUint64(cells, UnpackByte(byte(row)))
		}
		for x := range cells {
			cells[x] = byte(row >> x & 1)
		}
	}
}

// wideRow is the width of a tile, which is the widest block.
const wideRow = 48

// unpackWide is unpack for wideRow columns. It is unrolled by hand, since it is the
// largest part of a game's frame.
func unpackWide(buf []byte, stride int, rows []uint64) {
	for y, row := range rows {
		cells := (*[wideRow]byte)(buf[y*stride:])
		binary.LittleEndian.PutUint64(cells[0:], unpacked[byte(row)])
		binary.LittleEndian.PutUint64(cells[8:], unpacked[byte(row>>8)])
		binary.LittleEndian.PutUint64(cells[16:], unpacked[byte(row>>16)])
		binary.LittleEndian.PutUint64(cells[24:], unpacked[byte(row>>24)])
		binary.LittleEndian.PutUint64(cells[32:], unpacked[byte(row>>32)])
		binary.LittleEndian.PutUint64(cells[40:], unpacked[byte(row>>40)])
	}
}

// Path leads from the root of a quadtree to one cell. It can be reused, and then allocates nothing.
type Path struct {
	x, y big.Int // the cell's offset from the root's top-left cell
}

// Find sets the path to the cell (x, y), under a root of the given level and top-left
// cell. It reports whether the cell is under that root at all.
func (p *Path) Find(x, y int64, left, top *big.Int, level int) (inside bool) {
	p.x.Sub(p.x.SetInt64(x), geom.OrZero(left))
	p.y.Sub(p.y.SetInt64(y), geom.OrZero(top))
	return p.within(level)
}

func (p *Path) within(level int) bool {
	return p.x.Sign() >= 0 && p.y.Sign() >= 0 && max(p.x.BitLen(), p.y.BitLen()) <= level
}

// Quadrant returns the child that the path takes from a node of the given level.
func (p *Path) Quadrant(level int) int { return int(p.x.Bit(level-1) | p.y.Bit(level-1)<<1) }

func (p *Path) inLeaf() (x, y int) {
	return int(geom.Low64(&p.x) % LeafSize), int(geom.Low64(&p.y) % LeafSize)
}

// ReadLeaf is [BlockReader.ReadBlock] for the leaf at the end of the path.
func (p *Path) ReadLeaf(leaf *Leaf, rows []uint64) (width, height int) {
	x, y := p.inLeaf()
	return readLeaf(leaf, x, y, rows)
}

func readLeaf(leaf *Leaf, x, y int, rows []uint64) (width, height int) {
	height = min(len(rows), LeafSize-y)
	for i, row := range leaf[y : y+height] {
		rows[i] = uint64(row >> x)
	}
	return LeafSize - x, height
}

// SetCell changes the path's cell in the leaf at the end of the path.
func (p *Path) SetCell(leaf *Leaf, alive bool) {
	x, y := p.inLeaf()
	leaf[y] &^= 1 << x
	if alive {
		leaf[y] |= 1 << x
	}
}

// paths lends a Path to the methods of Pattern, which is shared and so cannot keep one.
var paths = sync.Pool{New: func() any { return new(Path) }}

// leafAt returns the cells at the end of a path from p's root, which must not be empty.
func (p Pattern) leafAt(path *Path) *Leaf {
	n := p.root
	if !path.within(n.Level) {
		return &emptyLeaf
	}
	for n != nil && n.Level > LeafLevel {
		n = n.Children[path.Quadrant(n.Level)]
	}
	return n.Rows()
}

// ReadBlock makes a pattern a [BlockReader]. It allocates nothing.
func (p Pattern) ReadBlock(x, y int64, rows []uint64) (width, height int) {
	n, left, top := p.Tree()
	if n != nil && (n.Level >= 64 || !left.IsInt64() || !top.IsInt64()) {
		path := paths.Get().(*Path)
		defer paths.Put(path)
		path.Find(x, y, left, top, n.Level)
		return path.ReadLeaf(p.leafAt(path), rows)
	}
	// Nearly every tree is small enough for this same descent in machine integers, which is far quicker.
	dx, dy := uint64(x-left.Int64()), uint64(y-top.Int64())
	if n != nil && (x < left.Int64() || y < top.Int64() || (dx|dy)>>n.Level != 0) {
		n = nil
	}
	for n != nil && n.Level > LeafLevel {
		n = n.Children[dx>>(n.Level-1)&1|dy>>(n.Level-1)&1<<1]
	}
	return readLeaf(n.Rows(), int(dx%LeafSize), int(dy%LeafSize), rows)
}

// Alive reports whether the cell (x, y) lives.
func (p Pattern) Alive(x, y *big.Int) bool {
	var row [1]uint64
	p.Move(geom.Neg(x), geom.Neg(y)).ReadBlock(0, 0, row[:])
	return row[0]&1 != 0
}

// WithCell returns p with one cell in state 1 or 0. Only the nodes above that cell are new.
func (p Pattern) WithCell(x, y int64, alive bool) Pattern {
	if p.marks != nil {
		return p.WithState(x, y, 0).withLiveBit(x, y, alive)
	}
	return p.withLiveBit(x, y, alive)
}

func (p Pattern) withLiveBit(x, y int64, alive bool) Pattern {
	path := paths.Get().(*Path)
	defer paths.Put(path)
	if p.root == nil {
		// The tree starts at a multiple of the leaf's size, as most others do, so that they combine quickly.
		p.x, p.y = big.NewInt(x&^(LeafSize-1)), big.NewInt(y&^(LeafSize-1))
	}
	level := LeafLevel
	if p.root != nil {
		level = p.root.Level
	}
	if !path.Find(x, y, p.x, p.y, level) {
		var left, top *big.Int
		left, top, level = p.Cover(geom.NewRect(x, y, 1, 1))
		p = p.withTree(p.Square(left, top, level), left, top)
		path.Find(x, y, left, top, level)
	}
	p.root = p.root.withCell(level, path, alive)
	return p
}

func (n *Node) withCell(level int, path *Path, alive bool) *Node {
	if level == LeafLevel {
		rows := *n.Rows()
		path.SetCell(&rows, alive)
		return NewLeaf(&rows)
	}
	var children [4]*Node
	if n != nil {
		children = n.Children
	}
	quadrant := path.Quadrant(level)
	children[quadrant] = children[quadrant].withCell(level-1, path, alive)
	return NewBranch(children)
}

package format

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// This file has what matrices, grids and pictures share: they spell out every cell of a rectangle.

// SpellsOut reports whether f writes dead cells too, so that it can show a whole rectangle.
func (f Format) SpellsOut() bool { return f == JSON || f == Grid || f == CSV || f == Cells }

// windowOr returns the rectangle to spell out: the window if there is one, or else usual.
func (w *writer) windowOr(usual geom.Rect) geom.Rect {
	if w.options.Window != nil {
		return *w.options.Window
	}
	return usual
}

// matrixRect returns the rectangle that a matrix shows: all of a finite grid, or else the cells that are not in state 0.
func matrixRect(p pattern.Pattern) geom.Rect {
	if onFiniteGrid(p) {
		return p.GridRect()
	}
	return p.StateBounds()
}

func onFiniteGrid(p pattern.Pattern) bool {
	grid := p.Rule().Grid()
	return grid.Width > 0 && grid.Height > 0
}

// errWholeGrid marks a refusal that clipping the pattern would not avoid.
var errWholeGrid = errors.New("it shows the whole board")

func checkMatrix(p pattern.Pattern) error {
	err := checkArea(matrixRect(p))
	if err != nil && onFiniteGrid(p) {
		return fmt.Errorf("%w, and %w", errWholeGrid, err)
	}
	return err
}

func checkArea(r geom.Rect) error {
	if geom.Mul(r.Width, r.Height).Cmp(big.NewInt(pattern.MaxMatrix)) > 0 {
		return fmt.Errorf("%s×%s is over the limit of %s entries", count.Short(r.Width), count.Short(r.Height), count.FormatInt(pattern.MaxMatrix))
	}
	if r.Width.Int64() > maxColumns {
		return fmt.Errorf("%s columns are over the limit of %s", count.Short(r.Width), count.FormatInt(maxColumns))
	}
	return nil
}

// rowStyle is how a format spells the rows of a rectangle.
type rowStyle struct {
	dead, live   byte
	betweenCells string
	betweenRows  string
}

// write writes the cells of r, and one dead cell if r is empty.
func (s rowStyle) write(w *writer, p pattern.Pattern, r geom.Rect) error {
	width, height := max(int(r.Width.Int64()), 1), max(r.Height.Int64(), 1)
	stride := 1 + len(s.betweenCells)
	deadRow := bytes.Repeat(append([]byte{s.dead}, s.betweenCells...), width)
	deadRow = deadRow[:len(deadRow)-len(s.betweenCells)]
	row := bytes.Clone(deadRow)
	var y int64
	// writeUntil writes the row being filled, and then dead rows up to the row next.
	writeUntil := func(next int64) (err error) {
		for ; y < next && err == nil; y++ {
			if y > 0 {
				w.WriteString(s.betweenRows)
			}
			_, err = w.Write(row)
			copy(row, deadRow)
		}
		return err
	}
	for at, word := range relativeTo(p.Clip(r), r).Words() {
		if err := writeUntil(at.Y); err != nil {
			return err
		}
		for ; word != 0; word &= word - 1 {
			row[(int(at.X)+bits.TrailingZeros32(word))*stride] = s.live
		}
	}
	return writeUntil(height)
}

// groups describes eight bytes of a row, by the bytes that a cell and its separator take.
// cellMask has the lowest bit of each cell's byte, and multiplying by gather moves that of cell i to bit 56+i.
var groups = [...]struct {
	cells            int
	cellMask, gather uint64
}{
	1: {8, 0x01_01_01_01_01_01_01_01, 0x01_02_04_08_10_20_40_80},
	2: {4, 0x0001_0001_0001_0001, 0x0100_0200_0400_0800},
	3: {2, 0x000001_000001, 1<<56 | 1<<33},
}

// readSpelled is the fast path of the matrix formats. It reads cells from the start
// of text for as long as they are spelled exactly in the style, each with its
// separator after it, and returns how many bytes they took.
func (b *builder) readSpelled(text []byte, style rowStyle) (used int, err error) {
	between := style.betweenCells
	stride := 1 + len(between)
	// Eight bytes hold one group of cells. Where they differ from a dead group, they must
	// differ as live cells do, and one multiplication then gathers a bit for each cell.
	group, cellMask, gather := groups[stride].cells, groups[stride].cellMask, groups[stride].gather
	groupMask := cellMask * (1<<(8*stride) - 1)
	deadGroup := cellMask * uint64(style.dead)
	for i := range len(between) {
		deadGroup |= cellMask * uint64(between[i]) << (8 * (i + 1))
	}
	difference := uint64(style.dead ^ style.live)
	shift := bits.TrailingZeros64(difference) & 63
	for {
		var word uint64
		n := 0
		for ; n < 64 && used+8 <= len(text); n, used = n+group, used+group*stride {
			changed := (binary.LittleEndian.Uint64(text[used:]) ^ deadGroup) & groupMask
			live := changed >> shift & cellMask
			if changed != live*difference {
				break
			}
			word |= live * gather >> 56 << (n & 63)
		}
		for ; n < 64 && used+stride <= len(text); n, used = n+1, used+stride {
			c := text[used]
			if c != style.dead && c != style.live || string(text[used+1:used+stride]) != between {
				break
			}
			word |= uint64(c^style.dead) >> shift & 1 << n
		}
		if n == 0 {
			return used, nil
		}
		if err := b.set(b.x, b.y, word); err != nil {
			return used, err
		}
		b.x += int64(n)
	}
}

func ragged(row, length, firstLength int64) error {
	return fmt.Errorf("ragged matrix: row %d has length %d, but row 0 has length %d", row, length, firstLength)
}

package format

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// This file has what JSON, grids and plaintext share: they spell out every cell of a rectangle.

// SpellsOut reports whether f writes dead cells too, so that it can show a whole rectangle.
func (f Format) SpellsOut() bool { return f == JSON || f == Grid || f == CSV || f == Cells }

// windowOr returns the rectangle to spell out: the window if there is one, or else usual.
func (w *writer) windowOr(usual geom.Rect) geom.Rect {
	if w.options.Window != nil {
		return *w.options.Window
	}
	return usual
}

// matrixRect returns the rectangle that a matrix shows: all of a finite grid, or else the live cells.
func matrixRect(p pattern.Pattern) geom.Rect {
	if onFiniteGrid(p) {
		return p.GridRect()
	}
	return p.Bounds()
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

// readSpelled is the fast path of the matrix formats. It reads cells from the start
// of text for as long as they are spelled exactly in the style, each with its
// separator after it, and returns how many bytes they took.
func (b *builder) readSpelled(text []byte, style rowStyle) (used int, err error) {
	between := style.betweenCells
	stride := 1 + len(between)
	for {
		var word uint64
		n := 0
		for ; n < 64 && used+stride <= len(text); n, used = n+1, used+stride {
			// The CPU cannot predict whether a cell is dead or live, so nothing branches on that.
			notDead, notLive := uint64(text[used]^style.dead), uint64(text[used]^style.live)
			if notDead*notLive != 0 || between != "" && text[used+1] != between[0] {
				break
			}
			word |= (notLive - 1) >> 63 << n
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

// parseCell reads 0 or 1, as a program or a spreadsheet may write it.
func parseCell(value []byte) (alive, ok bool) {
	switch {
	case len(value) == 1:
		return value[0] == '1', value[0]|1 == '1'
	case bytes.EqualFold(value, []byte("true")):
		return true, true
	case bytes.EqualFold(value, []byte("false")):
		return false, true
	case len(value) > 1 && isDigit(value[0]) && (value[1] == '.' || len(value) > 3 && value[1]|' ' == 'e'): // 1.0 or 1E+00
		number, err := strconv.ParseFloat(string(value), 64)
		return number == 1, err == nil && (number == 0 || number == 1)
	}
	return false, false
}

func badCell(row, column int64, value []byte) error {
	return fmt.Errorf("row %d, column %d holds the value %s, but a cell must be 0 or 1", row, column, excerpt(value))
}

func ragged(row, length, firstLength int64) error {
	return fmt.Errorf("ragged matrix: row %d has length %d, but row 0 has length %d", row, length, firstLength)
}

package pattern

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/geom"
)

// MaxMatrix is the most entries that a matrix may have: 1 GiB of ints.
const MaxMatrix = 1 << 27

// FromMatrix returns the pattern whose cell (x, y) is cells[y][x].
func FromMatrix(cells [][]int) (Pattern, error) {
	if !isRectangular(cells) {
		return Pattern{}, CheckMatrix(cells)
	}
	var canvas Canvas
	for y, row := range cells {
		for x := 0; x < len(row); x += 64 {
			word, ok := PackRow(row[x:min(x+64, len(row))])
			if !ok {
				return Pattern{}, CheckMatrix(cells)
			}
			canvas.SetWord(int64(x), int64(y), word)
		}
	}
	return canvas.Pattern(), nil
}

func isRectangular(cells [][]int) bool {
	return !slices.ContainsFunc(cells, func(row []int) bool { return len(row) != len(cells[0]) })
}

// CheckMatrix returns an error unless the rows are equally long and hold only 0 and 1.
func CheckMatrix(cells [][]int) error {
	for y, row := range cells {
		if len(row) != len(cells[0]) {
			return fmt.Errorf("ragged matrix: row %d has length %d, but row 0 has length %d", y, len(row), len(cells[0]))
		}
		for x, value := range row {
			if value&^1 != 0 {
				return fmt.Errorf("row %d, column %d holds the value %d, but a cell must be 0 or 1", y, x, value)
			}
		}
	}
	return nil
}

// PackRow returns up to 64 zeros and ones as bits, the first lowest, and whether
// they are all 0 or 1. Checking here saves a second pass over a large matrix.
func PackRow(row []int) (word uint64, ok bool) {
	var all uint64
	if len(row) == 64 {
		word, all = packWord((*[64]int)(row))
	} else {
		word, all = packEntries(row)
	}
	return word, all <= 1
}

// packEntries returns the bits of a row, and the OR of all its entries.
func packEntries(row []int) (word, union uint64) {
	all, x := 0, 0
	for ; len(row) >= 8; row, x = row[8:], x+8 {
		a, b, c, d, e, f, g, h := row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7]
		all |= a | b | c | d | e | f | g | h
		word |= uint64(a+2*b+4*(c+2*d)+16*(e+2*f+4*(g+2*h))) << (x & 63)
	}
	for i, value := range row {
		all |= value
		word |= uint64(value) << ((x + i) & 63)
	}
	return word, uint64(all)
}

// nibbles has the four bits of each number below 16, the lowest first, in two pairs.
var nibbles = func() (all [16][2][2]int) {
	for n := range all {
		all[n] = [2][2]int{{n & 1, n >> 1 & 1}, {n >> 2 & 1, n >> 3}}
	}
	return all
}()

// UnpackRow writes the bits of word into a row of zeros, the lowest first. The row
// must reach as far as the highest bit that is set. Any of its first 64 entries may be overwritten.
func UnpackRow(row []int, word uint64) {
	// unpackEntries stops at the last live cell, so it is quicker for a word that ends early.
	if word>>32 != 0 && len(row) >= 64 {
		unpackWord((*[64]int)(row), word)
	} else {
		unpackEntries(row, word)
	}
}

func unpackEntries(row []int, word uint64) {
	for ; word != 0 && len(row) >= 8; row, word = row[8:], word>>8 {
		// Go copies pairs with one vector move each, but calls memmove for anything longer.
		to, low, high := (*[8]int)(row), &nibbles[word%16], &nibbles[word/16%16]
		*(*[2]int)(to[0:]) = low[0]
		*(*[2]int)(to[2:]) = low[1]
		*(*[2]int)(to[4:]) = high[0]
		*(*[2]int)(to[6:]) = high[1]
	}
	for x := 0; word != 0; x, word = x+1, word>>1 {
		row[x] = int(word & 1)
	}
}

// NewMatrix returns a matrix of zeros, which is [][]int{{}} if it has no area.
func NewMatrix(width, height int) [][]int {
	if width <= 0 || height <= 0 {
		return [][]int{{}}
	}
	entries := make([]int, width*height)
	rows := make([][]int, height)
	for y := range rows {
		rows[y] = entries[y*width : (y+1)*width : (y+1)*width]
	}
	return rows
}

// Matrix returns the cells of a rectangle as rows of 0 and 1.
func (p Pattern) Matrix(r geom.Rect) ([][]int, error) {
	if err := checkMatrixSize(r.Width, r.Height); err != nil {
		return nil, err
	}
	rows := NewMatrix(int(r.Width.Int64()), int(r.Height.Int64()))
	for at, word := range p.Clip(r).Move(geom.Sub(nil, r.X), geom.Sub(nil, r.Y)).Words() {
		// A word may start left of the rectangle, where it has no live cell.
		outside := max(-at.X, 0)
		UnpackRow(rows[at.Y][at.X+outside:], uint64(word>>outside))
	}
	return rows, nil
}

func checkMatrixSize(width, height *big.Int) error {
	if geom.Mul(width, height).Cmp(big.NewInt(MaxMatrix)) > 0 {
		return fmt.Errorf("%w for a matrix: %v×%v is over %d entries", ErrTooLarge, width, height, MaxMatrix)
	}
	return nil
}

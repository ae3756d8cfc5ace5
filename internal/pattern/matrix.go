package pattern

import (
	"fmt"
	"math/big"

	"github.com/boundless-life/life/internal/geom"
)

// MaxMatrix is the most entries that a matrix may have: 1 GiB of ints.
const MaxMatrix = 1 << 27

// FromMatrix returns the pattern whose cell (x, y) is cells[y][x].
func FromMatrix(cells [][]int) (Pattern, error) {
	if err := CheckMatrix(cells); err != nil {
		return Pattern{}, err
	}
	var canvas Canvas
	for y, row := range cells {
		for x := 0; x < len(row); x += 64 {
			canvas.SetWord(int64(x), int64(y), PackRow(row[x:min(x+64, len(row))]))
		}
	}
	return canvas.Pattern(), nil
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

// PackRow returns up to 64 zeros and ones as bits, the first lowest.
func PackRow(row []int) (word uint64) {
	for x, value := range row {
		word |= uint64(value) << (x % 64)
	}
	return word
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
	if geom.Mul(r.Width, r.Height).Cmp(big.NewInt(MaxMatrix)) > 0 {
		return nil, fmt.Errorf("%w for a matrix: %v×%v is over %d entries", ErrTooLarge, r.Width, r.Height, MaxMatrix)
	}
	rows := NewMatrix(int(r.Width.Int64()), int(r.Height.Int64()))
	for cell := range p.Clip(r).Move(geom.Sub(nil, r.X), geom.Sub(nil, r.Y)).Cells() {
		rows[cell.Y][cell.X] = 1
	}
	return rows, nil
}

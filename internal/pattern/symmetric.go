package pattern

// This file makes apgsearch's soups. People keep soup ids and expect the same cells
// for good, so no recipe here may change.

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/bits"
	"strings"
)

// SoupSize is the side of a plain soup, and of the squares that symmetric ones are made of.
const SoupSize = 16

// PlainSoup is the name of the soups that have no symmetry.
const PlainSoup = "C1"

// SoupSymmetry is a recipe for making a soup of the 256 bits of its id's SHA-256.
type SoupSymmetry struct {
	// Name is apgsearch's.
	Name          string
	Width, Height int
	// corners has the square in each corner of the soup, if it is made of squares. Each lies
	// with its own top-left cell toward the middle, so all but that at SE are flipped.
	// Where a side is 31 the squares share a row or a column, which has the cells of both.
	corners [4]square
}

// square is a way to fill 16×16 cells.
type square int

const (
	noSquare   square = iota
	plain             // the bits, row by row
	transposed        // the bits, column by column
	upper             // plain above the diagonal, and its mirror image below
	lower             // plain below the diagonal, and its mirror image above
)

// SoupSymmetries are apgsearch's twenty, the plain soup first. Those without corners are one
// rectangle of the bits, row by row, and are named by their height and width.
var SoupSymmetries = []SoupSymmetry{
	{PlainSoup, 16, 16, [4]square{SE: plain}},
	{"C2_1", 31, 31, [4]square{NW: plain, SE: plain}},
	{"C2_2", 32, 31, [4]square{NW: transposed, SE: transposed}},
	{"C2_4", 32, 32, [4]square{NW: plain, SE: plain}},
	{"C4_1", 31, 31, [4]square{plain, transposed, transposed, plain}},
	{"C4_4", 32, 32, [4]square{plain, transposed, transposed, plain}},
	{"D2_+1", 16, 31, [4]square{NE: plain, SE: plain}},
	{"D2_+2", 16, 32, [4]square{NE: plain, SE: plain}},
	{"D2_x", 16, 16, [4]square{SE: upper}},
	{"D4_+1", 31, 31, [4]square{plain, plain, plain, plain}},
	{"D4_+2", 32, 31, [4]square{plain, plain, plain, plain}},
	{"D4_+4", 32, 32, [4]square{plain, plain, plain, plain}},
	{"D4_x1", 31, 31, [4]square{upper, lower, lower, upper}},
	{"D4_x4", 32, 32, [4]square{upper, lower, lower, upper}},
	{"D8_1", 31, 31, [4]square{upper, upper, upper, upper}},
	{"D8_4", 32, 32, [4]square{upper, upper, upper, upper}},
	{Name: "8x32", Width: 32, Height: 8},
	{Name: "4x64", Width: 64, Height: 4},
	{Name: "2x128", Width: 128, Height: 2},
	{Name: "1x256", Width: 256, Height: 1},
}

// ParseSoupSymmetry returns the symmetry that has a name, in either case. "" means C1.
func ParseSoupSymmetry(name string) (*SoupSymmetry, error) {
	var names []string
	for i := range SoupSymmetries {
		s := &SoupSymmetries[i]
		if name == "" || strings.EqualFold(name, s.Name) {
			return s, nil
		}
		names = append(names, s.Name)
	}
	return nil, fmt.Errorf("unknown symmetry %.40q: there are %s", name, strings.Join(names, ", "))
}

// Soup returns the plain soup with an id.
func Soup(id string) Pattern { return SoupSymmetries[0].Soup(id) }

// Soup returns the soup with an id, in a rectangle at (0, 0). The bits are taken byte by
// byte, the highest first.
func (s *SoupSymmetry) Soup(id string) Pattern {
	digest := sha256.Sum256([]byte(id))
	if s.corners == [4]square{} {
		var canvas Canvas
		for bit := 0; bit < 8*len(digest); bit += 8 {
			canvas.SetWord(int64(bit%s.Width), int64(bit/s.Width), uint64(bits.Reverse8(digest[bit/8])))
		}
		return canvas.Pattern()
	}
	var leaf Leaf
	for corner, kind := range s.corners {
		if kind == noSquare {
			continue
		}
		if s.Name == "C2_2" && strings.HasPrefix(id, "l_") {
			kind = plain // apgsearch keeps its first recipe for the ids that it made then.
		}
		for y, row := range kind.rows(&digest) {
			word := uint32(bits.Reverse16(row))
			if alongX.half(corner) == 1 {
				word = uint32(row) << (s.Width - SoupSize)
			}
			if alongY.half(corner) == 1 {
				leaf[s.Height-SoupSize+y] |= word
			} else {
				leaf[SoupSize-1-y] |= word
			}
		}
	}
	return New(NewLeaf(&leaf), nil, nil)
}

// rows returns a square's cells: bit x of row y is the cell (x, y).
func (kind square) rows(digest *[sha256.Size]byte) (rows [SoupSize]uint16) {
	for y := range rows {
		rows[y] = bits.Reverse16(binary.BigEndian.Uint16(digest[2*y:]))
	}
	if kind == plain {
		return rows
	}
	var columns [SoupSize]uint16
	for y, row := range rows {
		for ; row != 0; row &= row - 1 {
			columns[bits.TrailingZeros16(row)] |= 1 << y
		}
	}
	for y := range rows {
		belowDiagonal := uint16(1)<<y - 1
		kept := [...]uint16{transposed: 0, upper: ^belowDiagonal, lower: belowDiagonal}[kind]
		rows[y] = rows[y]&kept | columns[y]&^kept
	}
	return rows
}

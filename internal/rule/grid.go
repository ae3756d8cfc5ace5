package rule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// MaxGridSide is the largest width or height of a bounded grid, as in Golly.
const MaxGridSide = 2_000_000_000

// Grid is the surface that a rule runs on. The zero Grid is the unbounded plane.
type Grid struct {
	// Width and Height are 0 along an axis that has no end. The top-left cell
	// is (-Width/2, -Height/2).
	Width, Height int64

	surface surface
	// What crossing the top or bottom edge does to x, and the left or right edge to y.
	x, y seam
}

type surface uint8

const (
	plane surface = iota
	torus
	kleinBottle
	crossSurface
	sphere

	surfaceLetters = "PTKCS"
)

// A seam is a pair of opposite edges that are joined. A cell that crosses it may be
// mirrored or shifted along it.
type seam struct {
	reversed bool
	shift    int64
}

// cross takes a cell at position i along a seam that is side cells long. It returns
// the cell's position after it crosses the top or left edge (direction -1), or the
// bottom or right edge (1).
func (s seam) cross(i, side, direction int64) int64 {
	if s.reversed {
		return side - 1 - s.shift - i
	}
	return i + direction*s.shift
}

// Bounded reports whether the grid has any edge.
func (g Grid) Bounded() bool { return g != Grid{} }

// Walled reports whether everything beyond the edges is dead.
func (g Grid) Walled() bool { return g.Bounded() && g.surface == plane }

// Wraps reports whether the grid is a finite torus whose edges are joined without a shift.
func (g Grid) Wraps() bool {
	return g.Width > 0 && g.Height > 0 && g == Grid{Width: g.Width, Height: g.Height, surface: torus}
}

// OnTransposedGrid returns r with the two axes of its grid exchanged.
func (r Rule) OnTransposedGrid() Rule {
	g := r.grid
	r.grid = Grid{Width: g.Height, Height: g.Width, surface: g.surface, x: g.y, y: g.x}
	return r
}

// Join wraps a cell around the edges. Given a cell (x, y) near the grid, it returns
// the cell of the grid that has the same state. ok is false if (x, y) is always dead.
// A cell of the grid gives itself.
func (g Grid) Join(x, y int64) (jx, jy int64, ok bool) {
	jx, jy, _, ok = g.JoinOriented(x, y)
	return jx, jy, ok
}

// Orientation tells how the cells around one place lie around another: first x and y
// change places, and then either changes its sign.
type Orientation struct{ Transpose, FlipX, FlipY bool }

// JoinOriented is [Grid.Join] that also tells how the cells around (x, y) lie on the
// grid. It crosses one edge at a time, so its cost grows with the distance.
func (g Grid) JoinOriented(x, y int64) (jx, jy int64, o Orientation, ok bool) {
	left, top := -(g.Width / 2), -(g.Height / 2)
	i, j := x-left, y-top
	for {
		pastX, pastY := past(i, g.Width), past(j, g.Height)
		switch {
		case pastX == 0 && pastY == 0:
			return left + i, top + j, o, true
		case g.surface == plane:
			return 0, 0, o, false
		case g.surface == sphere && pastY != 0: // a quarter turn about the top-left or bottom-right corner
			i, j = (1+pastY)*g.Height-1-j, i
			o = Orientation{Transpose: !o.Transpose, FlipX: !o.FlipY, FlipY: o.FlipX}
		case g.surface == sphere: // the same turn, backward
			i, j = j, (1+pastX)*g.Width-1-i
			o = Orientation{Transpose: !o.Transpose, FlipX: o.FlipY, FlipY: !o.FlipX}
		case pastY != 0:
			i, j = g.x.cross(i, g.Width, pastY), j-pastY*g.Height
			o.FlipX = o.FlipX != g.x.reversed
		default:
			i, j = i-pastX*g.Width, g.y.cross(j, g.Height, pastX)
			o.FlipY = o.FlipY != g.y.reversed
		}
	}
}

// past returns -1 if position i is before the start of a side, 1 if it is past the
// end, and otherwise 0. A side of 0 is unbounded.
func past(i, side int64) int64 {
	switch {
	case side > 0 && i < 0:
		return -1
	case side > 0 && i >= side:
		return 1
	}
	return 0
}

// String returns the suffix that puts a rule on the grid, such as ":T30,20".
func (g Grid) String() string {
	if !g.Bounded() {
		return ""
	}
	side := func(size int64, s seam) string {
		text := strconv.FormatInt(size, 10)
		if s.reversed && g.surface == kleinBottle {
			text += "*"
		}
		if s.shift != 0 {
			text += fmt.Sprintf("%+d", s.shift)
		}
		return text
	}
	text := ":" + surfaceLetters[g.surface:g.surface+1] + side(g.Width, g.x)
	if g.surface == sphere {
		return text
	}
	return text + "," + side(g.Height, g.y)
}

var errGridSyntax = errors.New("a grid is P, T, K, C or S and its size, as in :T30,20")

// parseGrid reads what follows a rule's colon.
func parseGrid(text string) (g Grid, err error) {
	if text == "" {
		return Grid{}, nil
	}
	letter := strings.Index(surfaceLetters, strings.ToUpper(text[:1]))
	if letter < 0 {
		return Grid{}, errGridSyntax
	}
	g.surface = surface(letter)
	width, height, hasHeight := strings.Cut(text[1:], ",")
	g.Width, g.x, err = parseSide(width)
	if err != nil {
		return Grid{}, err
	}
	g.Height = g.Width
	if hasHeight {
		g.Height, g.y, err = parseSide(height)
		if err != nil {
			return Grid{}, err
		}
	}
	if err := g.check(); err != nil {
		return Grid{}, err
	}
	return g.canonical(), nil
}

// parseSide reads a size, then a star and a shift if it has them.
func parseSide(text string) (size int64, s seam, err error) {
	if sign := strings.IndexAny(text, "+-"); sign >= 0 {
		s.shift, err = strconv.ParseInt(text[sign:], 10, 64)
		if err != nil {
			return 0, s, errGridSyntax
		}
		text = text[:sign]
	}
	text, s.reversed = strings.CutSuffix(text, "*")
	size, err = strconv.ParseInt(text, 10, 64)
	if size > MaxGridSide {
		return 0, s, fmt.Errorf("a grid's side is at most %d", MaxGridSide)
	}
	if err != nil {
		return 0, s, errGridSyntax
	}
	return size, s, nil
}

func (g Grid) check() error {
	shifted := g.x.shift != 0 || g.y.shift != 0
	endless := g.Width == 0 || g.Height == 0
	switch {
	case (g.x.reversed || g.y.reversed) && g.surface != kleinBottle:
		return errors.New("only a Klein bottle (K) takes a *")
	case g.x.reversed && g.y.reversed:
		return errors.New("a Klein bottle takes one *; with both pairs of edges reversed it is a cross-surface (C)")
	case shifted && g.surface != torus && g.surface != kleinBottle:
		return errors.New("only a torus (T) or a Klein bottle (K) takes a shift")
	case g.x.shift != 0 && g.y.shift != 0:
		return errors.New("only one side of a grid takes a shift")
	case g.surface == kleinBottle && (g.x.shift != 0 && !g.x.reversed || g.y.shift != 0 && !g.y.reversed):
		return errors.New("a Klein bottle's shift goes after its *")
	case endless && (shifted || g.surface != plane && g.surface != torus):
		return errors.New("only a plane (P) or an unshifted torus (T) can have a side of 0, which has no end")
	case g.surface == sphere && g.Width != g.Height:
		return errors.New("a sphere (S) is square")
	}
	return nil
}

// canonical fills in what a spelling leaves out, and drops what has no effect.
func (g Grid) canonical() Grid {
	switch {
	case g.Width == 0 && g.Height == 0:
		return Grid{}
	case g.surface == crossSurface:
		g.x.reversed, g.y.reversed = true, true
	case g.surface == kleinBottle:
		g.y.reversed = !g.x.reversed
	}
	g.x, g.y = g.x.canonical(g.Width), g.y.canonical(g.Height)
	return g
}

func (s seam) canonical(side int64) seam {
	if s.shift != 0 {
		s.shift %= side
	}
	if s.shift != 0 && s.reversed {
		s.shift = 1 - side%2 // As in Golly, a Klein bottle shifts by one cell, and only along an even side.
	}
	return s
}

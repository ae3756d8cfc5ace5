package session

import (
	"math"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

const (
	// Positions are fixed-point numbers in units of 2^-fractionBits cells. That
	// is 1/1024 of a pixel when a cell has 64 pixels, the closest that a viewer zooms.
	fractionBits = 16
	// farthestScale is the first power of two above 33,220, the bits in the largest
	// count that can be typed. No run makes a pattern much wider than its count.
	farthestScale = 1 << 16
	// roundingError is far above the error of a few float64 operations, and far
	// below any zoom that a gesture makes.
	roundingError = 1e-9
)

// These set how fitting and following look, and are a matter of taste. Following
// tolerates some error in scale and place, so that the picture holds still while
// an oscillating pattern's bounds change.
const (
	fitFill       = 0.8  // the fraction of the screen's width or height that a fitted pattern fills
	followFill    = 0.9  // following zooms out when the pattern fills more than this
	followZoomIn  = 1.5  // and zooms in when the scale is this far above the best
	followSlack   = 0.04 // the pattern may be this fraction of the screen off center
	followRestart = 4    // a pattern so many times the slack off center is centered exactly
)

// ZoomToward looks for a cell within aimReach pixels, about the size of a
// pointer, until a cell is four pixels wide.
const aimReach, aimedScale = 16, -2

// Lens says which scales a front end can show. As in [raster.View], a pixel is
// 2^scale cells wide.
type Lens struct {
	Closest float64 // the smallest scale allowed: at -6 a cell is 64 pixels wide
	Fitted  float64 // the smallest scale that Fit chooses
	Smooth  bool    // whether Fit may choose a scale that is not an integer
}

// Camera says what part of the plane a screen shows. Screen positions are in pixels
// from the top left. A Camera may be copied, and is for one goroutine at a time.
type Camera struct {
	lens          Lens
	width, height int
	x, y          *big.Int // the center of the screen, in fixed point
	scale         float64

	following bool
	wanted    float64 // the scale that the user chose, which following keeps while the pattern fits
	needed    float64 // the smallest scale that showed the whole pattern at the last Fit or Track
}

// NewCamera returns a camera on the origin.
func NewCamera(width, height int, lens Lens) Camera {
	c := Camera{lens: lens, x: new(big.Int), y: new(big.Int), scale: lens.Fitted}
	c.Resize(width, height)
	return c
}

// Resize changes the size of the screen and keeps its center.
func (c *Camera) Resize(width, height int) { c.width, c.height = max(width, 1), max(height, 1) }

// Size returns the size of the screen.
func (c *Camera) Size() (width, height int) { return c.width, c.height }

// Scale returns the base-2 logarithm of a pixel's width in cells.
func (c *Camera) Scale() float64 { return c.scale }

// Pan moves the camera right and down by so many pixels, and stops following.
func (c *Camera) Pan(dx, dy float64) {
	c.x, c.y = c.offset(c.x, dx), c.offset(c.y, dy)
	c.following = false
}

// Zoom magnifies the center of the screen by 2^steps; negative steps zoom out.
func (c *Camera) Zoom(steps float64) { c.ZoomAt(steps, float64(c.width)/2, float64(c.height)/2) }

// ZoomAt is Zoom about a pixel, which keeps showing the same cell. It stops
// following if the pattern no longer fits.
func (c *Camera) ZoomAt(steps, x, y float64) {
	dx, dy := x-float64(c.width)/2, y-float64(c.height)/2
	c.x, c.y = c.offset(c.x, dx), c.offset(c.y, dy)
	c.scale = min(max(c.scale-steps, c.lens.Closest), farthestScale)
	// Project rounds the scale up, so a rounding error just above an integer would
	// halve the resolution of the picture.
	if whole := math.Round(c.scale); math.Abs(c.scale-whole) < roundingError {
		c.scale = whole
	}
	c.x, c.y = c.offset(c.x, -dx), c.offset(c.y, -dy)
	c.wanted = c.scale
	c.following = c.following && c.scale >= c.needed
}

// ZoomToward is ZoomAt for a pointer. While cells are too small to aim at, it zooms
// in about a cell near the pixel that is not in state 0, which would otherwise slide off the screen.
func (c *Camera) ZoomToward(p life.Pattern, steps, x, y float64) {
	for reach := 1.0; reach <= aimReach && steps > 0 && c.scale > aimedScale; reach *= 2 {
		left, top := c.CellAt(x-reach, y-reach)
		right, _ := c.CellAt(x+reach, y)
		side := geom.Add(geom.Sub(right, left), big.NewInt(1))
		cellX, cellY, found := patterns.FirstCell(p.Clip(life.Rect{X: left, Y: top, Width: side, Height: side}))
		if !found {
			continue
		}
		x, y = c.Locate(cellX, cellY)
		c.ZoomAt(steps, x, y)
		// A float64 cannot name one cell among 2^100, so the cell is put in its place exactly.
		c.x = c.offset(new(big.Int).Lsh(cellX, fractionBits), float64(c.width)/2-x)
		c.y = c.offset(new(big.Int).Lsh(cellY, fractionBits), float64(c.height)/2-y)
		return
	}
	c.ZoomAt(steps, x, y)
}

// LookAt puts a cell in the middle of the screen at a scale, and stops following.
func (c *Camera) LookAt(x, y *big.Int, scale float64) {
	c.x, c.y = middle(x, big.NewInt(1)), middle(y, big.NewInt(1))
	c.following = false
	c.Zoom(c.scale - scale)
}

// Center returns the cell in the middle of the screen.
func (c *Camera) Center() (x, y *big.Int) { return c.CellAt(float64(c.width)/2, float64(c.height)/2) }

// Fit shows all of a pattern, or of its bounded grid, in the middle of the screen.
func (c *Camera) Fit(p life.Pattern) { c.FitRect(patterns.Extent(p)) }

// FitRect shows a rectangle in the middle of the screen.
func (c *Camera) FitRect(box life.Rect) {
	c.x, c.y = middle(box.X, box.Width), middle(box.Y, box.Height)
	c.scale = c.fitted(box)
	c.wanted = c.scale
	c.needed = c.scaleFor(box, 1)
}

// Following reports whether Track moves the camera.
func (c *Camera) Following() bool { return c.following }

// Follow turns following on or off.
func (c *Camera) Follow(on bool) {
	c.following = on
	c.wanted = c.scale
}

// Track keeps a pattern in the middle and in view, if the camera is following.
// Call it before drawing each frame.
func (c *Camera) Track(p life.Pattern) {
	if !c.following || patterns.Empty(p) {
		return
	}
	box := patterns.Extent(p)
	c.needed = c.scaleFor(box, 1)
	best := max(c.fitted(box), c.wanted)
	if c.scale < c.scaleFor(box, followFill) || c.scale > best+followZoomIn {
		c.scale = best
	}
	slack := followSlack * float64(min(c.width, c.height))
	c.x = c.approach(c.x, middle(box.X, box.Width), slack)
	c.y = c.approach(c.y, middle(box.Y, box.Height), slack)
}

// CellAt returns the cell under a point of the screen.
func (c *Camera) CellAt(x, y float64) (cellX, cellY *big.Int) {
	cellX, cellY = c.offset(c.x, x-float64(c.width)/2), c.offset(c.y, y-float64(c.height)/2)
	return cellX.Rsh(cellX, fractionBits), cellY.Rsh(cellY, fractionBits)
}

// View returns the screen as the renderer draws it, for a camera whose scale is an
// integer. The view starts on a multiple of a pixel's width in cells, so that the
// same cells fall in one pixel while the camera pans.
func (c *Camera) View() raster.View {
	scale := int(math.Round(c.scale))
	half := max(math.Ldexp(1, -scale), 1) / 2
	x, y := c.CellAt(half, half)
	return raster.View{X: roundDown(x, scale), Y: roundDown(y, scale), Width: c.width, Height: c.height, Scale: scale}
}

// Projection is a view to draw, with at most one pixel for each cell, and the way
// to stretch that picture over the screen.
type Projection struct {
	raster.View
	Left, Top float64 // where on the screen the picture's top-left corner goes
	Size      float64 // the width on the screen of one of the picture's pixels: 1 or more
}

// Project is View for a front end that can stretch a picture, and so show any
// scale. It covers margin pixels more on every side.
func (c *Camera) Project(margin float64) Projection {
	scale := max(int(math.Ceil(c.scale)), 0)
	x, y := c.CellAt(-margin, -margin)
	p := Projection{
		View: raster.View{X: roundDown(x, scale), Y: roundDown(y, scale), Scale: scale},
		Size: math.Exp2(float64(scale) - c.scale),
	}
	p.Left, p.Top = c.Locate(p.X, p.Y)
	p.Width = int(math.Ceil((float64(c.width) + margin - p.Left) / p.Size))
	p.Height = int(math.Ceil((float64(c.height) + margin - p.Top) / p.Size))
	return p
}

// Locate returns where on the screen, or how far off it, a cell's top-left corner lies.
func (c *Camera) Locate(cellX, cellY *big.Int) (x, y float64) {
	along := func(cell, center *big.Int, side int) float64 {
		at := new(big.Int).Lsh(cell, fractionBits)
		return c.pixels(at.Sub(at, center)) + float64(side)/2
	}
	return along(cellX, c.x, c.width), along(cellY, c.y, c.height)
}

// offset returns the fixed-point position that is so many pixels from the given one.
func (c *Camera) offset(position *big.Int, pixels float64) *big.Int {
	whole, fraction := math.Modf(c.scale)
	units := big.NewFloat(pixels * math.Exp2(fraction))
	moved, _ := units.SetMantExp(units, int(whole)+fractionBits).Int(nil)
	return moved.Add(moved, position)
}

// pixels returns the length on screen of a difference between positions.
func (c *Camera) pixels(units *big.Int) float64 {
	whole, fraction := math.Modf(c.scale)
	length := new(big.Float).SetInt(units)
	pixels, _ := length.SetMantExp(length, -int(whole)-fractionBits).Float64()
	return pixels / math.Exp2(fraction)
}

// approach returns the position nearest to from that is within slack pixels of
// goal. From far away it returns goal itself.
func (c *Camera) approach(from, goal *big.Int, slack float64) *big.Int {
	away := c.pixels(geom.Sub(from, goal))
	switch {
	case math.Abs(away) <= slack:
		return from
	case math.Abs(away) > followRestart*slack:
		return goal
	}
	return c.offset(goal, math.Copysign(slack, away))
}

// scaleFor returns the scale at which a box fills a fraction of the screen.
func (c *Camera) scaleFor(box life.Rect, fill float64) float64 {
	return max(log2(box.Width)-math.Log2(fill*float64(c.width)), log2(box.Height)-math.Log2(fill*float64(c.height)))
}

// fitted returns the scale that Fit chooses for a box.
func (c *Camera) fitted(box life.Rect) float64 {
	scale := max(c.scaleFor(box, fitFill), c.lens.Fitted)
	switch {
	case !c.lens.Smooth:
		return math.Ceil(scale)
	case scale < -1:
		return -math.Log2(math.Floor(math.Exp2(-scale) + roundingError)) // gives each cell a whole number of pixels
	}
	return scale
}

// middle returns the fixed-point position of the middle of a row or column of cells.
func middle(start, length *big.Int) *big.Int {
	at := new(big.Int).Lsh(start, 1)
	return at.Add(at, length).Lsh(at, fractionBits-1)
}

// roundDown rounds n down to a multiple of 2^scale, in place.
func roundDown(n *big.Int, scale int) *big.Int {
	shift := uint(max(scale, 0))
	return n.Rsh(n, shift).Lsh(n, shift)
}

func log2(n *big.Int) float64 {
	mantissa := new(big.Float)
	exponent := new(big.Float).SetInt(n).MantExp(mantissa)
	rounded, _ := mantissa.Float64()
	return math.Log2(rounded) + float64(exponent)
}

// Viewpoint is all that a [Camera] knows apart from its screen, in a form that can be encoded as JSON.
type Viewpoint struct {
	X, Y      *big.Int
	Scale     float64
	Following bool
}

// Viewpoint returns where the camera is.
func (c *Camera) Viewpoint() Viewpoint { return Viewpoint{c.x, c.y, c.scale, c.following} }

// SetViewpoint puts the camera back where it was.
func (c *Camera) SetViewpoint(v Viewpoint) {
	c.x, c.y, c.scale = geom.Clone(v.X), geom.Clone(v.Y), v.Scale
	c.Follow(v.Following)
}

package session

import (
	"math"
	"math/big"

	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// The center is kept in units of 2^-fractionBits cells.
	fractionBits = 16
	// Past the largest count that can be typed.
	farthestScale = 1 << 16
	// How much of the screen a fitted pattern takes.
	fitShare = 0.8
)

// Lens says which scales a front end can show. As in [raster.View], a pixel is
// 2^scale cells wide.
type Lens struct {
	Closest float64 // the least scale: -6 allows cells of 64 pixels
	Fitted  float64 // the least scale that Fit chooses
	Smooth  bool    // whether Fit may choose a scale that is not whole
}

// Camera is a screen's place on the plane. Screen positions are in pixels from
// the top left. A Camera may be copied, and is for one goroutine at a time.
type Camera struct {
	lens          Lens
	width, height int
	x, y          *big.Int // the center
	scale         float64

	following bool
	wanted    float64 // the scale to follow at while the pattern fits
	needed    float64 // the least scale at which it last did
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

// Scale returns the base-2 logarithm of the cells across a pixel.
func (c *Camera) Scale() float64 { return c.scale }

// Pan moves the camera right and down by so many pixels, and stops following.
func (c *Camera) Pan(dx, dy float64) {
	c.x, c.y = c.offset(c.x, dx), c.offset(c.y, dy)
	c.following = false
}

// Zoom magnifies the center of the screen by 2^steps; negative steps zoom out.
func (c *Camera) Zoom(steps float64) { c.ZoomAt(steps, float64(c.width)/2, float64(c.height)/2) }

// ZoomAt is Zoom about a pixel, which keeps its place on the plane. It stops
// following if the pattern no longer fits.
func (c *Camera) ZoomAt(steps, x, y float64) {
	dx, dy := x-float64(c.width)/2, y-float64(c.height)/2
	c.x, c.y = c.offset(c.x, dx), c.offset(c.y, dy)
	c.scale = min(max(c.scale-steps, c.lens.Closest), farthestScale)
	// Small steps that add up to a whole scale must not leave it a hair past, with half the detail.
	if whole := math.Round(c.scale); math.Abs(c.scale-whole) < 1e-9 {
		c.scale = whole
	}
	c.x, c.y = c.offset(c.x, -dx), c.offset(c.y, -dy)
	c.wanted = c.scale
	c.following = c.following && c.scale >= c.needed
}

// Fit shows all of a pattern, or of its bounded grid, in the middle of the screen.
func (c *Camera) Fit(p pattern.Pattern) {
	box := p.GridRect()
	c.x, c.y = middle(box.X, box.Width), middle(box.Y, box.Height)
	c.scale = c.fitted(box)
	c.wanted, c.needed = c.scale, c.scaleFor(box, 1)
}

// Following reports whether Track moves the camera.
func (c *Camera) Following() bool { return c.following }

// Follow turns following on or off.
func (c *Camera) Follow(on bool) { c.following, c.wanted = on, c.scale }

// Track keeps a pattern in the middle and in view, if the camera is following.
// Call it before drawing each frame.
func (c *Camera) Track(p pattern.Pattern) {
	if !c.following || p.Empty() {
		return
	}
	box := p.GridRect()
	c.needed = c.scaleFor(box, 1)
	// The slack, here and below, keeps the picture still while a pattern pulses.
	if best := max(c.fitted(box), c.wanted); c.scale < c.scaleFor(box, 0.9) || c.scale > best+1.5 {
		c.scale = best
	}
	slack := 0.04 * float64(min(c.width, c.height))
	c.x = c.drawnTo(c.x, middle(box.X, box.Width), slack)
	c.y = c.drawnTo(c.y, middle(box.Y, box.Height), slack)
}

// CellAt returns the cell under a point of the screen.
func (c *Camera) CellAt(x, y float64) (cellX, cellY *big.Int) {
	cellX, cellY = c.offset(c.x, x-float64(c.width)/2), c.offset(c.y, y-float64(c.height)/2)
	return cellX.Rsh(cellX, fractionBits), cellY.Rsh(cellY, fractionBits)
}

// View returns the screen as the renderer draws it, for a camera whose scale is
// whole. It starts on a whole cell, or zoomed out on a whole block of them, so
// that a still pattern keeps its look while the camera pans.
func (c *Camera) View() raster.View {
	scale := int(math.Round(c.scale))
	half := max(math.Ldexp(1, -scale), 1) / 2
	x, y := c.CellAt(half, half)
	return raster.View{X: roundDown(x, scale), Y: roundDown(y, scale), Width: c.width, Height: c.height, Scale: scale}
}

// Projection is a view, at Scale 0 or more, and how to stretch it over the screen.
type Projection struct {
	raster.View
	Left, Top float64 // where its corner goes
	Size      float64 // the side on screen of each of its pixels: 1 or more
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

// offset returns a new position, so many pixels from another.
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

// drawnTo returns the position nearest to from that is within slack pixels of goal.
func (c *Camera) drawnTo(from, goal *big.Int, slack float64) *big.Int {
	away := c.pixels(new(big.Int).Sub(from, goal))
	switch {
	case math.Abs(away) <= slack:
		return from
	case math.Abs(away) > 4*slack:
		return goal
	}
	return c.offset(goal, math.Copysign(slack, away))
}

// scaleFor returns the scale at which a box takes a share of the screen.
func (c *Camera) scaleFor(box geom.Rect, share float64) float64 {
	return max(log2(box.Width)-math.Log2(share*float64(c.width)), log2(box.Height)-math.Log2(share*float64(c.height)))
}

func (c *Camera) fitted(box geom.Rect) float64 {
	scale := max(c.scaleFor(box, fitShare), c.lens.Fitted)
	switch {
	case !c.lens.Smooth:
		return math.Ceil(scale)
	case scale < -1:
		return -math.Log2(math.Floor(math.Exp2(-scale) + 1e-9)) // a whole number of pixels a cell
	}
	return scale
}

func middle(start, length *big.Int) *big.Int {
	at := new(big.Int).Lsh(start, 1)
	return at.Add(at, length).Lsh(at, fractionBits-1)
}

// roundDown changes n to a multiple of 2^scale.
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

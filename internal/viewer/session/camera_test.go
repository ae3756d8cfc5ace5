package session

import (
	"math"
	"math/big"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
)

var (
	smooth = Lens{Closest: -6, Fitted: -4, Smooth: true}
	whole  = Lens{Closest: -2, Fitted: -1}
)

func inView(c *Camera, p life.Pattern) bool {
	box := geom.Rect(p.Bounds())
	left, top := c.Locate(box.X, box.Y)
	right, bottom := c.Locate(box.Right(), box.Bottom())
	width, height := c.Size()
	return left >= 0 && top >= 0 && right <= float64(width) && bottom <= float64(height)
}

func TestFitShowsEverythingAtAnySize(t *testing.T) {
	for _, lens := range []Lens{smooth, whole} {
		for _, level := range []int{3, 9, 64, 100, 333, 2000} {
			p := glider.Union(glider.MoveBig(geom.Pow2(level), geom.Pow2(level-1)))
			c := NewCamera(200, 120, lens)
			c.Fit(p)
			if !inView(&c, p) {
				t.Errorf("%+v: 2^%d across does not fit", lens, level)
			}
			c.Zoom(2)
			if level > 3 && inView(&c, p) {
				t.Errorf("%+v: 2^%d across is fitted too small", lens, level)
			}
		}
	}
}

func TestViewOfAFittedPatternHoldsAllItsCells(t *testing.T) {
	c := NewCamera(21, 13, whole)
	far := glider.MoveBig(geom.Pow2(200), big.NewInt(-77))
	c.Fit(far)
	var f raster.Frame
	f.Draw(far, c.View())
	lit := 0
	for _, shade := range f.Pix {
		lit += int(shade / raster.Full)
	}
	if lit != 5*4 {
		t.Errorf("%d pixels are lit, want five cells of four", lit)
	}
}

func TestZoomKeepsThePointUnderThePointer(t *testing.T) {
	c := NewCamera(800, 600, smooth)
	c.Fit(glider.MoveBig(geom.Pow2(150), geom.Pow2(120)))
	x, y := c.CellAt(123, 456)
	for _, steps := range []float64{-0.3, -7, -20.25, 27.55} {
		c.ZoomAt(steps, 123, 456)
		if left, top := c.Locate(x, y); math.Abs(left-123) > 16 || math.Abs(top-456) > 16 {
			t.Fatalf("after %v steps the cell is at %v, %v", steps, left, top)
		}
	}
	c.Zoom(100)
	if c.Scale() != smooth.Closest {
		t.Errorf("zoomed in to scale %v", c.Scale())
	}
}

func TestPanMovesByPixels(t *testing.T) {
	c := NewCamera(800, 600, smooth)
	c.Zoom(-104)
	c.Follow(true)
	c.Pan(3, -5)
	x, y := c.CellAt(400, 300)
	if x.Cmp(new(big.Int).Lsh(big.NewInt(3), 100)) != 0 || y.Cmp(new(big.Int).Lsh(big.NewInt(-5), 100)) != 0 || c.Following() {
		t.Errorf("at %v, %v, following %v", x, y, c.Following())
	}
}

func TestProjectionCoversTheScreen(t *testing.T) {
	random := lifetest.Seeded(1)
	c := NewCamera(640, 480, smooth)
	for range 300 {
		c.ZoomAt(random.Float64()*9-5, random.Float64()*640, random.Float64()*480)
		c.Pan(random.NormFloat64()*500, random.NormFloat64()*500)
		p := c.Project(10)
		right, bottom := p.Left+float64(p.Width)*p.Size, p.Top+float64(p.Height)*p.Size
		if p.Left > -9.9 || p.Top > -9.9 || right < 649.9 || bottom < 489.9 || p.Size < 1 || p.Width > 662 {
			t.Fatalf("scale %v gives %+v", c.Scale(), p)
		}
	}
}

func TestFollowTracksAShipAndAGrowingPattern(t *testing.T) {
	c := NewCamera(300, 200, whole)
	c.Fit(glider)
	c.Follow(true)
	start := c.Scale()
	for level := range 130 {
		ship := glider.MoveBig(geom.Pow2(level), geom.Pow2(level))
		c.Track(ship)
		if !inView(&c, ship) || c.Scale() != start {
			t.Fatalf("lost the ship at 2^%d, at scale %v", level, c.Scale())
		}
	}
	for level := range 130 {
		both := glider.Union(glider.MoveBig(geom.Pow2(level), big.NewInt(9)))
		c.Track(both)
		if !inView(&c, both) {
			t.Fatalf("lost a pattern 2^%d across", level)
		}
	}
	c.Track(glider)
	if c.Scale() != start {
		t.Errorf("after it shrinks the scale is %v, want %v", c.Scale(), start)
	}
}

func TestSmallZoomsAddUpToAWholeScale(t *testing.T) {
	for parts := 1; parts <= 30; parts++ {
		c := NewCamera(100, 100, Lens{Closest: -6, Fitted: -1, Smooth: true})
		for range parts {
			c.Zoom(-1 / float64(parts))
		}
		if p := c.Project(0); p.Scale != 0 || p.Size != 1 {
			t.Errorf("after %d steps the picture has scale %d and size %v", parts, p.Scale, p.Size)
		}
	}
}

package render

import (
	"image"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// text is one line of writing.
type text struct {
	words       string
	size        int // the font's, in pixels
	x, baseline int
	anchor      anchor
	on          byte // the background, which decides the ink
	faint       bool
}

// anchor says which point of a text lies at its x, in halves of its width from the left.
type anchor int

const (
	flushLeft anchor = iota
	centered
	flushRight
)

// cover returns how much of the ink a text gets.
func (t text) cover() float64 {
	if t.faint {
		return 0.4
	}
	return 1
}

const fontFamily = "Liberation Sans,Arial,Helvetica,sans-serif"

func textWidth(words string, size int) int { return font.MeasureString(face(size), words).Ceil() }

// digitHeight returns the height of the typeface's digits and capitals.
func digitHeight(size int) int { return int(math.Round(0.69 * float64(size))) }

// sizeToFit returns the font size, up to the one given, at which words are no wider than room.
func sizeToFit(words string, size, room int) int {
	return max(min(size, size*room/max(textWidth(words, size), 1)), 1)
}

// shorten cuts the end off words until they are no wider than room.
func shorten(words string, size, room int) string {
	const most = 300 // more than any title has room for
	runes := []rune(words)
	for keep := min(len(runes), most); keep > 0 && (len(runes) > most && keep == most || textWidth(words, size) > room); keep-- {
		words = string(runes[:keep-1]) + "…"
	}
	return words
}

// mask returns how much of each pixel the text covers, with its anchor at (0, 0).
func (t text) mask() *image.Alpha {
	d := font.Drawer{Src: image.Opaque, Face: face(t.size)}
	d.Dot.X = -d.MeasureString(t.words) * fixed.Int26_6(t.anchor) / 2
	bounds, _ := d.BoundString(t.words)
	mask := image.NewAlpha(image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil()))
	d.Dst = mask
	d.DrawString(t.words)
	return mask
}

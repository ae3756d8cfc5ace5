package raster

import (
	"image/color"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/rule"
)

// Night is the background of a History rule. Its customary colors cannot be told from white.
var Night = RGB(0x0e131f)

// A dying cell of a Generations rule goes from the first of these colors to the
// second. Both are chosen for looks, and show on white as well as on black.
const firstDying, lastDying = 0xff9a1f, 0xc2187a

// Colors returns the color of each state of a rule, given those that a theme has for dead and
// live cells. A History rule replaces these two as well, with the colors that Golly and
// LifeViewer have made customary. The dying states of a Generations rule fade toward dead.
func Colors(r life.Rule, dead, live color.RGBA) []color.RGBA {
	if rule.Rule(r).Family() == rule.History {
		return []color.RGBA{Night, RGB(0x00ff00), RGB(0x000080), RGB(0xd8ffd8), RGB(0xff0000), RGB(0xffff00), RGB(0x606060)}
	}
	colors := []color.RGBA{dead, live}
	last := max(r.States()-3, 1)
	for age := range r.States() - 2 {
		hue := Mix(RGB(firstDying), RGB(lastDying), age, last)
		colors = append(colors, Mix(hue, dead, age, 2*last))
	}
	return colors
}

// Grays is [Colors] for printing in black on white. A live state is darker than any dead one.
func Grays(r life.Rule) []color.RGBA {
	if rule.Rule(r).Family() == rule.History {
		return []color.RGBA{RGB(0xffffff), RGB(0x000000), RGB(0xdcdcdc), RGB(0x484848), RGB(0xb0b0b0), RGB(0x282828), RGB(0x808080)}
	}
	grays := []color.RGBA{RGB(0xffffff), RGB(0x000000)}
	for age := range r.States() - 2 {
		grays = append(grays, Mix(RGB(0x909090), RGB(0xe0e0e0), age, max(r.States()-3, 1)))
	}
	return grays
}

// RGB returns the color 0xRRGGBB.
func RGB(c uint32) color.RGBA { return color.RGBA{byte(c >> 16), byte(c >> 8), byte(c), 0xff} }

// Mix returns the color that lies step of so many steps along the way between two.
func Mix(from, to color.RGBA, step, steps int) color.RGBA {
	part := func(from, to uint8) uint8 { return uint8((int(from)*(steps-step) + int(to)*step) / steps) }
	return color.RGBA{part(from.R, to.R), part(from.G, to.G), part(from.B, to.B), 0xff}
}

package render

import (
	"bytes"
	"image/color"

	"github.com/boundless-life/life/internal/draw/raster"
)

// Theme is a set of colors.
type Theme int

// The themes.
const (
	Light Theme = iota // dark cells on white
	Dark               // light cells on near black
	// Print is black on white with a strong grid, and survives a photocopier. A ring,
	// in place of a color, marks a cell that is about to change.
	Print
)

// The indexes of a palette. A plain picture has only the first three, and the shades if
// it is zoomed out, so that its file takes few bits for a pixel.
const (
	deadColor = iota
	liveColor
	gridColor // also for what lies outside a window or a bounded grid
	firstShade
)

const (
	bornColor  = firstShade + shades + iota // a dead cell that is about to be born
	dyingColor                              // a live cell that is about to die
	paperColor                              // what lies around the cells on a page
	frameColor                              // the line around the cells
	firstInk
)

const (
	shades = raster.Full - raster.Faint
	// inkLevels is how many colors lead from a background to the ink that is used on it.
	// They smooth the edges of letters, and so many just leave a GIF its transparent color.
	inkLevels = 17
)

// backgrounds are the colors that can be written on.
var backgrounds = [...]byte{deadColor, liveColor, bornColor, dyingColor, paperColor}

// colors are those of a theme, as 0xRRGGBB.
type colors struct {
	dead, live, grid, faint, born, dying, frame uint32
	inks                                        [len(backgrounds)]uint32
}

// In each theme a cell that is about to change stays nearly as light or dark as it is now,
// so that the picture still shows this generation to someone who cannot tell red from green.
var themes = [...]colors{
	Light: {
		dead: 0xffffff, live: 0x14213d, grid: 0xe2e6ec, faint: 0x4c8df0, born: 0xa9e8bc, dying: 0xcf3b3b, frame: 0x9aa4b5,
		inks: [...]uint32{0x525c70, 0xffffff, 0x0a4f24, 0xffffff, 0x14213d},
	},
	Dark: {
		dead: 0x0e131f, live: 0xeef3ff, grid: 0x1f2739, faint: 0x3774e0, born: 0x17603c, dying: 0xff8f85, frame: 0x4a5670,
		inks: [...]uint32{0x9ca8bf, 0x0e131f, 0xd5fbe3, 0x0e131f, 0xeef3ff},
	},
	Print: {
		dead: 0xffffff, live: 0x000000, grid: 0x707070, faint: 0x606060, born: 0xc0c0c0, dying: 0x585858, frame: 0x000000,
		inks: [...]uint32{0x000000, 0xffffff, 0x000000, 0xffffff, 0x000000},
	},
}

func (t Theme) known() bool { return t >= 0 && int(t) < len(themes) }

// palette returns the colors of a plain picture.
func (t Theme) palette(shaded bool) color.Palette {
	c := themes[t]
	palette := color.Palette{deadColor: rgb(c.dead), liveColor: rgb(c.live), gridColor: rgb(c.grid)}
	for step := 0; shaded && step < shades; step++ {
		palette = append(palette, mix(rgb(c.faint), rgb(c.live), step, shades))
	}
	return palette
}

// fullPalette returns every color that has an index.
func (t Theme) fullPalette() color.Palette {
	c := themes[t]
	palette := append(t.palette(true), rgb(c.born), rgb(c.dying), rgb(c.dead), rgb(c.frame))
	for i, background := range backgrounds {
		for level := 1; level <= inkLevels; level++ {
			palette = append(palette, mix(palette[background].(color.RGBA), rgb(c.inks[i]), level, inkLevels))
		}
	}
	return palette
}

// inkOn returns the index of a background that ink covers by a part, from 0 to 1.
func inkOn(background byte, cover float64) byte {
	level := int(cover*inkLevels + 0.5)
	if level == 0 {
		return background
	}
	return byte(firstInk + bytes.IndexByte(backgrounds[:], background)*inkLevels + level - 1)
}

func rgb(c uint32) color.RGBA { return color.RGBA{byte(c >> 16), byte(c >> 8), byte(c), 0xff} }

// mix returns the color that lies step of so many steps along the way between two.
func mix(from, to color.RGBA, step, steps int) color.RGBA {
	part := func(from, to uint8) uint8 { return uint8((int(from)*(steps-step) + int(to)*step) / steps) }
	return color.RGBA{part(from.R, to.R), part(from.G, to.G), part(from.B, to.B), 0xff}
}

// colorOf returns a shade's index in the palette.
func colorOf(shade byte) byte {
	switch shade {
	case raster.Empty:
		return deadColor
	case raster.Full:
		return liveColor
	}
	return firstShade + shade - raster.Faint
}

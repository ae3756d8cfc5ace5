package render

import (
	"bytes"
	"image/color"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/rule"
)

// Theme is a set of colors. The cells of a History rule have their customary colors on near
// black in both [Light] and [Dark]. The dying cells of a Generations rule fade from orange.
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
	// In a rule with more than two states, those from 2 up take the last so many indexes of the shades.
	stateColors = 127
	firstState  = firstShade + shades - stateColors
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

// faintHistory is the color of a lone live cell of a History rule, zoomed out.
const faintHistory = 0x00a030

func (t Theme) known() bool { return t >= 0 && int(t) < len(themes) }

// scheme is a theme as it colors the states of one rule.
type scheme struct {
	theme Theme
	rule  life.Rule
}

// colors returns the theme's colors, and those of the rule's states.
func (s scheme) colors() (colors, []color.RGBA) {
	c := themes[s.theme]
	if s.theme == Print {
		return c, raster.Grays(s.rule)
	}
	states := raster.Colors(s.rule, raster.RGB(c.dead), raster.RGB(c.live))
	if rule.Rule(s.rule).Family() == rule.History {
		// The cells are on a dark background in either theme. Only the paper is still the theme's.
		const paper = len(backgrounds) - 1
		dark := themes[Dark]
		dark.faint = faintHistory
		dark.frame = c.frame
		dark.inks[paper] = c.inks[paper]
		return dark, states
	}
	return c, states
}

// shades returns how many indexes the shades have.
func (s scheme) shades() int {
	if s.rule.States() > 2 {
		return shades - stateColors
	}
	return shades
}

// palette returns the colors of a plain picture.
func (s scheme) palette(shaded bool) color.Palette {
	c, states := s.colors()
	palette := color.Palette{deadColor: states[0], liveColor: states[1], gridColor: raster.RGB(c.grid)}
	if !shaded && len(states) == 2 {
		return palette
	}
	for step := range s.shades() {
		palette = append(palette, raster.Mix(raster.RGB(c.faint), states[1], step, s.shades()))
	}
	for state := 2; state < len(states); state += s.statesPerColor() {
		palette = append(palette, states[state])
	}
	return palette
}

// fullPalette returns every color that has an index.
func (s scheme) fullPalette() color.Palette {
	c, _ := s.colors()
	palette := s.palette(true)
	for len(palette) < bornColor {
		palette = append(palette, palette[deadColor])
	}
	palette = append(palette, raster.RGB(c.born), raster.RGB(c.dying), raster.RGB(themes[s.theme].dead), raster.RGB(c.frame))
	for i, background := range backgrounds {
		for level := 1; level <= inkLevels; level++ {
			palette = append(palette, raster.Mix(palette[background].(color.RGBA), raster.RGB(c.inks[i]), level, inkLevels))
		}
	}
	return palette
}

// statesPerColor is 1, unless the rule has more states than a palette has room for.
func (s scheme) statesPerColor() int { return 1 + (s.rule.States()-3)/stateColors }

// ofShade returns the index in the palette of a shade from [raster.Faint] up.
func (s scheme) ofShade(shade byte) byte {
	if shade == raster.Full {
		return liveColor
	}
	return firstShade + byte(int(shade-raster.Faint)*s.shades()/shades)
}

// ofState returns a state's index in the palette.
func (s scheme) ofState(state byte) byte {
	if state < 2 {
		return [...]byte{deadColor, liveColor}[state]
	}
	return firstState + (state-2)/byte(s.statesPerColor())
}

// inkOn returns the index of a background that ink covers by a part, from 0 to 1.
func inkOn(background byte, cover float64) byte {
	level := int(cover*inkLevels + 0.5)
	if level == 0 {
		return background
	}
	return byte(firstInk + bytes.IndexByte(backgrounds[:], background)*inkLevels + level - 1)
}

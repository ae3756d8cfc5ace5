package term

import (
	"fmt"
	"image/color"

	"github.com/charmbracelet/colorprofile"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
)

// The terminal's own colors are not known, and gray suits light and dark ones alike.
var gray, selectedGray = raster.RGB(0x808080), raster.RGB(0x6c7a96)

// stateColors has the color of each state. The zero color stands for the terminal's
// own: its background for state 0, and its text for state 1.
type stateColors []color.RGBA

// stateColors returns nil if the rule has two states or the terminal has no colors.
// Only the live cells are drawn then.
func (m *model) stateColors(r life.Rule) stateColors {
	if r.States() == 2 || m.profile < colorprofile.ANSI {
		return nil
	}
	colors := raster.Colors(r, gray, gray)
	if colors[0] == gray {
		colors[0], colors[1] = color.RGBA{}, color.RGBA{}
	}
	return colors
}

// at returns the character at a column and row of the frame, and its style. It is a space
// if all its pixels are in state 0, which has the given color.
func (c stateColors) at(f *raster.Frame, glyphs raster.Glyphs, column, row int, empty color.RGBA) (rune, string) {
	if glyphs == raster.Braille {
		// A character has one color for all its dots, so live cells hide the others.
		glyph, shade := glyphs.At(f, column, row)
		state := byte(1)
		if shade == raster.Empty {
			glyph, state = glyphs.StatesAt(f, column, row)
		}
		return glyph, colored(c[state], empty)
	}
	// The lower half is the text unless only the upper one can be: state 0 may have
	// no color but as background, and state 1 none but as text.
	glyph, text, background := '▄', f.StateAt(column, 2*row+1), f.StateAt(column, 2*row)
	switch {
	case text == 0 && background == 0:
		glyph = ' '
	case text == background:
		glyph, background = '█', 0
	case text == 0 || background == 1:
		glyph, text, background = '▀', background, text
	}
	if background == 0 {
		return glyph, colored(c[text], empty)
	}
	return glyph, colored(c[text], c[background])
}

// colored returns the style with these colors. A zero color is the terminal's own.
func colored(text, background color.RGBA) string {
	parameters := func(layer int, c color.RGBA) string {
		if c == (color.RGBA{}) {
			return ""
		}
		return fmt.Sprintf(";%d;2;%d;%d;%d", layer, c.R, c.G, c.B)
	}
	return "\x1b[0" + parameters(38, text) + parameters(48, background) + "m"
}

// pen returns the state that the mouse draws, which is the one chosen if the rule has it.
func (m *model) pen() int {
	if m.chosenState >= m.state.Pattern.Rule().States() {
		return 1
	}
	return m.chosenState
}

// nextPen starts drawing in the next or the previous state, of all but 0.
func (m *model) nextPen(step int) {
	states := m.state.Pattern.Rule().States() - 1
	m.chosenState = 1 + (m.pen()-1+step+states)%states
	m.chooseTool(drawing)
}

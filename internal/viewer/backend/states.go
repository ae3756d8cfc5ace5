package backend

import (
	"fmt"
	"image/color"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

// stateStyle is a state as the page is sent it. page/protocol.js explains the fields.
type stateStyle struct {
	Name  string `json:"name"`
	Light string `json:"light,omitempty"`
	Dark  string `json:"dark,omitempty"`
}

// stylesOf returns the name and the colors of each state of a rule.
func stylesOf(r life.Rule) []stateStyle {
	light, dark := cssColors(r, 0xffffff, 0x000000), cssColors(r, 0x000000, 0xffffff)
	styles := make([]stateStyle, r.States())
	for state := range styles {
		styles[state] = stateStyle{patterns.StateName(r, state), light[state], dark[state]}
	}
	return styles
}

// cssColors returns the colors of the states for a theme, whose own are near dead and live.
// It returns "" where the rule keeps the theme's color, which only the style sheet knows exactly.
func cssColors(r life.Rule, dead, live uint32) []string {
	own := []color.RGBA{raster.RGB(dead), raster.RGB(live)}
	colors := make([]string, r.States())
	for state, c := range raster.Colors(r, own[0], own[1]) {
		if state >= len(own) || c != own[state] {
			colors[state] = fmt.Sprintf("rgb(%d, %d, %d)", c.R, c.G, c.B)
		}
	}
	return colors
}

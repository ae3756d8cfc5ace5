package render

import (
	"image/color"

	"github.com/boundless-life/life/internal/draw/raster"
)

// Theme is a set of colors.
type Theme int

// The themes.
const (
	Light Theme = iota // dark cells on white
	Dark               // light cells on near black
)

// The indexes of a palette. Only a picture that is zoomed out has shades.
const (
	deadColor = iota
	liveColor
	gridColor // also for what lies outside a window or a bounded grid
	firstShade
)

func (t Theme) palette(shaded bool) color.Palette {
	dead, live := color.RGBA{0xff, 0xff, 0xff, 0xff}, color.RGBA{0x14, 0x21, 0x3d, 0xff}
	grid, faint := color.RGBA{0xe2, 0xe6, 0xec, 0xff}, color.RGBA{0x4c, 0x8d, 0xf0, 0xff}
	if t == Dark {
		dead, live = color.RGBA{0x0e, 0x13, 0x1f, 0xff}, color.RGBA{0xee, 0xf3, 0xff, 0xff}
		grid, faint = color.RGBA{0x1f, 0x27, 0x39, 0xff}, color.RGBA{0x37, 0x74, 0xe0, 0xff}
	}
	palette := color.Palette{deadColor: dead, liveColor: live, gridColor: grid}
	const steps = raster.Full - raster.Faint
	for step := 0; shaded && step < steps; step++ {
		mix := func(from, to uint8) uint8 { return uint8((int(from)*(steps-step) + int(to)*step) / steps) }
		palette = append(palette, color.RGBA{mix(faint.R, live.R), mix(faint.G, live.G), mix(faint.B, live.B), 0xff})
	}
	return palette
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

package chart

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// MaxCurves is the most curves that a chart can tell apart.
const MaxCurves = 8

// Theme is the colors of a picture, as 0xRRGGBB.
type Theme struct {
	background, title, label, grid rgb
	area                           rgb // under a curve that is alone
	lines                          [MaxCurves]rgb
	markers                        bool // whether printStyles tell the curves apart
}

// The themes, which go with those of the package render. The first few lines also
// differ to someone who cannot tell red from green.
var (
	Light = Theme{
		background: 0xffffff, title: 0x14213d, label: 0x525c70, grid: 0xe2e6ec, area: 0xeef3fd,
		lines: [...]rgb{0x225fd0, 0xe07000, 0x14213d, 0x009e73, 0xc4388f, 0x4fb3e8, 0x8a5a2b, 0x9aa4b5},
	}
	Dark = Theme{
		background: 0x0e131f, title: 0xeef3ff, label: 0x9ca8bf, grid: 0x252e42, area: 0x141e33,
		lines: [...]rgb{0x6ca8ff, 0xffa040, 0xeef3ff, 0x3fd0a0, 0xf078c8, 0xf0e442, 0xb08860, 0x7a869e},
	}
	Print = Theme{background: 0xffffff, grid: 0xa0a0a0, area: 0xffffff, markers: true}
)

// printStyle tells a curve from the others without color.
type printStyle struct {
	width  vg.Length
	dashes []vg.Length
	shape  draw.GlyphDrawer // of the markers along the curve
	hollow bool
}

var printStyles = [MaxCurves]printStyle{
	{2, nil, draw.CircleGlyph{}, false},
	{0.6, nil, draw.BoxGlyph{}, true},
	{1.25, []vg.Length{1.25, 1.75}, draw.PyramidGlyph{}, false},
	{1.25, []vg.Length{6, 3}, draw.CircleGlyph{}, true},
	{0.6, nil, draw.BoxGlyph{}, false},
	{2, nil, draw.PyramidGlyph{}, true},
	{1.25, []vg.Length{1.25, 1.75}, draw.CrossGlyph{}, false},
	{1.25, []vg.Length{6, 3}, draw.PlusGlyph{}, false},
}

type rgb uint32

// RGBA implements [color.Color].
func (c rgb) RGBA() (r, g, b, a uint32) {
	return color.RGBA{byte(c >> 16), byte(c >> 8), byte(c), 0xff}.RGBA()
}

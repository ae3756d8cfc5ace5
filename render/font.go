//go:build !smallfont

package render

import (
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
)

// typeface is Liberation Sans, whose letters are as wide as those of Arial and
// Helvetica. So a layout also holds where an SVG is shown in one of those.
var typeface = sync.OnceValue(func() *opentype.Font {
	f, _ := opentype.Parse(liberationsansregular.TTF) // The font is built in, and the tests parse it.
	return f
})

func face(size int) font.Face {
	f, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: float64(size), DPI: 72}) // It has no way to fail.
	return f
}

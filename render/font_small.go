//go:build smallfont

package render

import (
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
)

// face returns a bitmap font of one size. The static site is built with it, because its
// pictures have no labels, and a real font would be over a tenth of its download.
func face(int) font.Face { return basicfont.Face7x13 }

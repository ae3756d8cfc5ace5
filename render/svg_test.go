package render_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/render"
)

type svgFile struct {
	Width  int    `xml:"width,attr"`
	Height int    `xml:"height,attr"`
	Title  string `xml:"title"`
	Desc   string `xml:"desc"`
	Shapes []struct {
		XMLName   xml.Name
		X         int    `xml:"x,attr"`
		Y         int    `xml:"y,attr"`
		Width     int    `xml:"width,attr"`
		Height    int    `xml:"height,attr"`
		Fill      string `xml:"fill,attr"`
		Transform string `xml:"transform,attr"`
		Path      string `xml:"d,attr"`
	} `xml:",any"`
}

func decodedSVG(t *testing.T, p life.Pattern, o render.Options) (svg svgFile) {
	t.Helper()
	var file bytes.Buffer
	if err := render.SVG(&file, p, o); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(file.Bytes(), &svg); err != nil {
		t.Fatal(err)
	}
	return svg
}

// painted draws the rectangles that the file is made of.
func (svg svgFile) painted() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, svg.Width, svg.Height))
	for _, shape := range svg.Shapes {
		ink, shift, scale := color.RGBA{A: 0xff}, image.Point{}, 1
		must(fmt.Sscanf(shape.Fill, "#%02x%02x%02x", &ink.R, &ink.G, &ink.B))
		if shape.Transform != "" {
			must(fmt.Sscanf(shape.Transform, "translate(%d %d) scale(%d)", &shift.X, &shift.Y, &scale))
		}
		fill := func(x, y, width, height int) {
			area := image.Rect(x*scale, y*scale, (x+width)*scale, (y+height)*scale).Add(shift)
			draw.Draw(picture, area, image.NewUniform(ink), image.Point{}, draw.Src)
		}
		fill(shape.X, shape.Y, shape.Width, shape.Height)
		for _, rectangle := range strings.FieldsFunc(shape.Path, func(r rune) bool { return r == 'z' }) {
			var x, y, width, height int
			must(fmt.Sscanf(rectangle, "M%d %dh%dv%d", &x, &y, &width, &height))
			fill(x, y, width, height)
		}
	}
	return picture
}

func samePixels(a, b image.Image) bool {
	flat := func(picture image.Image) []byte {
		rgba := image.NewRGBA(picture.Bounds())
		draw.Draw(rgba, rgba.Rect, picture, image.Point{}, draw.Src)
		return rgba.Pix
	}
	return a.Bounds() == b.Bounds() && bytes.Equal(flat(a), flat(b))
}

func TestSVGIsThePNG(t *testing.T) {
	soup := must(life.RandomSoup("svg", 200, 120, 0.3))
	for _, o := range []render.Options{
		{}, {Theme: render.Dark, Width: 70}, {Width: 301, Height: 203, CellSize: 7},
		{Window: life.NewRect(-3, 5, 20, 10), Width: 333, Height: 333},
	} {
		if !samePixels(decodedSVG(t, soup, o).painted(), decodedPNG(t, soup, o)) {
			t.Errorf("they differ with %+v", o)
		}
	}
}

func TestSVGKeepsTextAsText(t *testing.T) {
	const name, comment = `</title><script>alert("é")</script>`, `a & b ]]> <!-- c`
	svg := decodedSVG(t, named("glider").WithName(name).WithComments(comment, "bell\a"), render.Options{})
	if svg.Title != name || svg.Desc != comment+"\nbell\uFFFD" {
		t.Errorf("the title is %q and the description %q", svg.Title, svg.Desc)
	}
	for _, shape := range svg.Shapes {
		if element := shape.XMLName.Local; element != "rect" && element != "path" {
			t.Errorf("there is an element %q", element)
		}
	}
}

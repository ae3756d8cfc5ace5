package chart

import (
	"bytes"
	"encoding/xml"
	"image/color"
	"image/png"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func chartOf(populations ...int64) Chart {
	var samples []Sample
	for generation, population := range populations {
		samples = append(samples, Sample{big.NewInt(int64(generation)), big.NewInt(population)})
	}
	return Chart{Curves: []Curve{{Samples: samples}}}
}

func labels(a axis) string {
	var all []string
	for _, t := range a.ticks {
		all = append(all, t.label)
	}
	return strings.Join(all, " ")
}

func TestAxes(t *testing.T) {
	f := chartOf(5, 30, 0, 12, 20).layOut(2, 4)
	if want := []point{{0, 0.125}, {0.25, 0.75}, {0.5, 0}, {0.75, 0.3}, {1, 0.5}}; !slices.Equal(f.lines[0], want) || labels(f.x) != "0 2 4" || labels(f.y) != "0 10 20 30 40" {
		t.Errorf("got %v on the axes %q and %q", f.lines[0], labels(f.x), labels(f.y))
	}

	// These are far past float64.
	c := chartOf(1)
	c.Log = true
	for _, exponent := range []int{0, 500, 1000} {
		c.Curves[0].Samples = append(c.Curves[0].Samples, Sample{powerOfTen(exponent), powerOfTen(2 * exponent)})
	}
	f = c.layOut(2, 5)
	if middle := f.lines[0][1]; math.Abs(middle.x-0.5) > 1e-9 || math.Abs(middle.y-1000.0/2001) > 1e-9 || labels(f.x) != "1 1e500 1e1000" {
		t.Errorf("got %v on the axis %q", f.lines[0], labels(f.x))
	}
}

func TestThinningKeepsPeaks(t *testing.T) {
	var line []point
	for i := range 10_000 {
		line = append(line, point{float64(i) / 10_000, 0.5})
	}
	line[1234].y, line[1235].y = 1, 0
	if kept := thin(line, 10); len(kept) > 40 || !slices.Contains(kept, line[1234]) || !slices.Contains(kept, line[1235]) {
		t.Errorf("kept %v", kept)
	}
}

func TestPNGShowsTheLine(t *testing.T) {
	for _, theme := range []Theme{Light, Dark} {
		var file bytes.Buffer
		if err := chartOf(10, 10, 30, 30, 20, 20).PNG(&file, theme); err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(&file)
		if err != nil {
			t.Fatal(err)
		}
		lineAt := func(x int) int {
			for y := range picture.Bounds().Dy() {
				if color.RGBAModel.Convert(picture.At(x, y)) == color.RGBAModel.Convert(theme.lines[0]) {
					return y
				}
			}
			return -1
		}
		ten, thirty, twenty := lineAt(200), lineAt(740), lineAt(1300)
		if thirty < 0 || ten-thirty < 300 || math.Abs(float64(ten+thirty-2*twenty)) > 2 || color.RGBAModel.Convert(picture.At(0, 0)) != color.RGBAModel.Convert(theme.background) {
			t.Errorf("10, 20 and 30 are in the rows %d, %d and %d", ten, twenty, thirty)
		}
	}
}

func TestEveryChartIsDrawn(t *testing.T) {
	huge := Chart{Curves: []Curve{{Samples: []Sample{{powerOfTen(400), big.NewInt(1)}, {powerOfTen(900), powerOfTen(1800)}}}}}
	var several Chart
	for i := range int64(MaxCurves) {
		several.Curves = append(several.Curves, Curve{"<" + strings.Repeat("n", int(i)), chartOf(i, 9-i, 0).Curves[0].Samples})
	}
	for _, c := range []Chart{chartOf(0), chartOf(7), chartOf(0, 0), chartOf(1000, 3, 0), huge, several} {
		for _, c.Log = range []bool{false, true} {
			const title = `<script>&"é`
			c.Title = title + strings.Repeat(" long", 100)
			var file bytes.Buffer
			if err := c.SVG(&file, Print); err != nil {
				t.Fatal(err)
			}
			var svg struct {
				Texts []string `xml:"g>text"`
			}
			if err := xml.Unmarshal(file.Bytes(), &svg); err != nil || !strings.HasPrefix(svg.Texts[0], title) || strings.Contains(file.String(), "NaN") {
				t.Errorf("%v in %s", err, &file)
			}
			lines := strings.Split(strings.TrimSuffix(c.Text(40, 12), "\n"), "\n")
			if len(lines) != 12 || slices.ContainsFunc(lines, func(line string) bool { return utf8.RuneCountInString(line) > 40 }) {
				t.Errorf("not 40×12:\n%s", c.Text(40, 12))
			}
		}
	}
}

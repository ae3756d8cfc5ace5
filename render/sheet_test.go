package render_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/render"
)

func TestSheetNamesItsBoardInWords(t *testing.T) {
	for rule, want := range map[string]string{
		"B3/S23:T8,6":  "Glider  ·  8 × 6 board that wraps around",
		"B36/S23:P8,6": "Glider  ·  Rule B36/S23  ·  8 × 6 board with walls",
		"B3/S23:K8*,6": "Glider  ·  Rule B3/S23:K8*,6",
	} {
		var svg bytes.Buffer
		err := render.SheetSVG(t.Context(), &svg, named("glider").WithRule(must(life.ParseRule(rule))), render.Options{})
		if err != nil || !strings.Contains(svg.String(), ">"+want+"<") {
			t.Errorf("%s: got %q, %v", rule, textsOf(t, svg.Bytes()), err)
		}
	}
}

// textsOf returns what an SVG has written in it.
func textsOf(t *testing.T, svg []byte) (texts []string) {
	t.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		} else if err != nil {
			t.Fatal(err)
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "text" {
			texts = append(texts, string(must(decoder.Token()).(xml.CharData)))
		}
	}
}

func svgTexts(t *testing.T, p life.Pattern, o render.Options) string {
	t.Helper()
	var file bytes.Buffer
	if err := render.SVG(&file, p, o); err != nil {
		t.Fatal(err)
	}
	return strings.Join(textsOf(t, file.Bytes()), "")
}

func TestChangesAgreeWithTheEngine(t *testing.T) {
	for _, name := range []string{"B3/S23", "B2/S34H", "B3/S2-i34q", "B3/S23:T16,16", "B36/S23:K16*,16", "B3/S23:P16,16", "B3/S23:S16"} {
		p := life.Soup(name).Move(-8, -8).WithRule(must(life.ParseRule(name)))
		next := must(p.Advance(1))
		// The first window cuts through the cells, and the second reaches beyond the grids.
		for _, first := range []int64{-5, -11} {
			side := -2 * first
			picture := must(render.Image(p, render.Options{Window: life.NewRect(first, first, side, side), CellSize: 1, Changes: true}))
			fates := map[color.Color][2]bool{}
			for i := range side * side {
				x, y := i%side, i/side
				shown, fate := picture.At(int(x), int(y)), [2]bool{p.Alive(first+x, first+y), next.Alive(first+x, first+y)}
				if earlier, ok := fates[shown]; ok && earlier != fate || fate[0] != (brightness(shown) < 128) {
					t.Fatalf("%s: the cell (%d, %d) has the wrong color", name, first+x, first+y)
				}
				fates[shown] = fate
			}
		}
	}
}

func TestCounts(t *testing.T) {
	row := must(life.FromMatrix([][]int{{1, 1, 1}}))
	for _, c := range []struct {
		p      life.Pattern
		window life.Rect
		want   string
	}{
		{row, life.NewRect(-1, -1, 5, 2), "12321" + "11211"},
		{row, life.NewRect(1, 0, 1, 1), "2"},
		{row.WithRule(must(life.ParseRule("B2/S1V"))), life.NewRect(-1, -1, 5, 1), "01110"},
		{must(row.OnBoard(4, 3, life.Wrap)), life.Rect{}, "1212" + "2322" + "2322"},
		{must(row.OnBoard(4, 3, life.Walls)), life.NewRect(-3, -1, 9, 9), "1211" + "2321" + "0000"},
	} {
		if got := svgTexts(t, c.p, render.Options{Window: c.window, Counts: true}); got != c.want {
			t.Errorf("%v in %v: got %s, want %s", c.p.Rule(), c.window, got, c.want)
		}
	}
	warnings := 0
	if got := svgTexts(t, row, render.Options{CellSize: 11, Counts: true, Warn: func(string) { warnings++ }}); got != "" || warnings != 1 {
		t.Errorf("small cells have the counts %q, with %d warnings", got, warnings)
	}
}

func TestPrintSurvivesAThreshold(t *testing.T) {
	const cell = 20
	picture := must(render.Image(named("blinker"), render.Options{Theme: render.Print, Changes: true, CellSize: cell}))
	looks := map[string]bool{}
	for _, at := range []image.Point{{1, 1}, {3, 1}, {2, 2}, {3, 2}} { // stays dead, is born, dies, survives
		var look []bool
		for i := range cell * cell {
			look = append(look, brightness(picture.At(at.X*cell+i%cell, at.Y*cell+i/cell)) < 128)
		}
		if !look[0] {
			t.Error("the grid is lost")
		}
		looks[fmt.Sprint(look)] = true
	}
	if len(looks) != 4 {
		t.Errorf("the four fates have %d looks", len(looks))
	}
}

func TestSheetShowsEachGenerationInOneFrame(t *testing.T) {
	const cell, title = 4, `<b>&"`
	p := named("glider").WithName(title)
	o := render.Options{Frames: 5, Step: big.NewInt(3), Columns: 3, CellSize: cell, Label: true}
	var file bytes.Buffer
	if err := render.SheetSVG(t.Context(), &file, p, o); err != nil {
		t.Fatal(err)
	}
	picture := must(render.SheetImage(t.Context(), p, o)).(*image.Paletted)
	texts := textsOf(t, file.Bytes())
	panels := regexp.MustCompile(`<svg x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)"`).FindAllStringSubmatch(file.String(), -1)
	if len(panels) != 5 || texts[0] != title || panels[3][1] != panels[0][1] {
		t.Fatalf("%v, with %q", panels, texts)
	}
	for i, panel := range panels {
		number := func(i int) int { return must(strconv.Atoi(panel[i])) }
		part := *picture.SubImage(image.Rect(0, 0, number(3), number(4)).Add(image.Pt(number(1), number(2)))).(*image.Paletted)
		part.Rect = part.Rect.Sub(part.Rect.Min)
		const margin = 2
		if !cellsOf(&part, cell).Equal(must(p.Advance(int64(3*i))).Move(margin, margin)) {
			t.Errorf("frame %d has other cells", i)
		}
		if texts[1+2*i] != fmt.Sprint("Generation ", 3*i) || texts[2+2*i] != "Population 5" {
			t.Errorf("frame %d has the wrong caption in %q", i, texts)
		}
	}
}

func TestLabelsKeepTheSizeAskedFor(t *testing.T) {
	far := must(named("gosper-gun").Advance(1e18))
	for _, p := range []life.Pattern{{}, named("glider"), far, must(life.Soup("").OnBoard(16, 16, life.Wrap))} {
		for _, size := range []image.Point{{301, 200}, {120, 400}} {
			o := render.Options{Width: size.X, Height: size.Y, Label: true, Changes: true, Counts: true, Theme: render.Print, Frames: 2}
			var file bytes.Buffer
			if err := render.GIF(t.Context(), &file, p, o); err != nil {
				t.Fatal(err)
			}
			for i, picture := range []image.Image{must(render.Image(p, o)), must(render.SheetImage(t.Context(), p, o)), must(gif.Decode(&file))} {
				if picture.Bounds().Size() != size {
					t.Errorf("picture %d is %v, not %v", i, picture.Bounds(), size)
				}
			}
		}
	}
}

func TestSheetLimits(t *testing.T) {
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	glider := named("glider")
	if err := render.SheetPNG(canceled, io.Discard, glider, render.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("canceled: %v", err)
	}
	for want, options := range map[error][]render.Options{
		life.ErrTooLarge:    {{Frames: 1001}, {Frames: 900, Columns: 900}, {CellSize: 900}},
		life.ErrOutOfMemory: {{Width: 5000, Height: 5000, Run: life.Options{Memory: 8 << 20}}},
		nil:                 {{Frames: -1}, {Columns: -1}, {Width: 60, Height: 60, Frames: 50}},
	} {
		for _, o := range options {
			if err := render.SheetPNG(t.Context(), io.Discard, glider, o); err == nil || want != nil && !errors.Is(err, want) {
				t.Errorf("%+v: %v", o, err)
			}
		}
	}
}

package web

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life"
)

func gzipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, text)
	w.Close()
	return b.String()
}

func TestSavedFilesReadBack(t *testing.T) {
	s := newSite(t, Options{})
	s.post("/open?label=My+Ship.rle.gz", gzipped("bo$2bo$3o!"))
	s.connect("").do("go", details{"text": "8"})
	for _, extension := range []string{"rle", "mc"} {
		a := s.get("/save?format=" + extension)
		p := parse(t, a.body)
		if !p.Equal(glider.Move(2, 2)) || p.Name() != "My Ship" || p.Generation().Int64() != 8 ||
			!strings.Contains(a.header.Get("Content-Disposition"), `"my-ship-8.`+extension+`"`) {
			t.Errorf("%s, as %s", a.body, a.header.Get("Content-Disposition"))
		}
	}
	if got := s.get("/save?format=json").body; got != "[[0,1,0],[0,0,1],[1,1,1]]\n" {
		t.Errorf("the JSON is %q", got)
	}
	for theme, wantLight := range map[string]bool{"light": true, "dark": false} {
		picture, err := png.Decode(strings.NewReader(s.get("/save?format=png&theme=" + theme).body))
		if err != nil {
			t.Fatal(err)
		}
		if red, _, _, _ := picture.At(4, 4).RGBA(); red > 0x8000 != wantLight {
			t.Errorf("the %s picture's corner is %v", theme, picture.At(4, 4))
		}
	}
	if animation, err := gif.DecodeAll(strings.NewReader(s.get("/save?format=gif").body)); err != nil || len(animation.Image) < 4 {
		t.Errorf("the animation is short or unreadable: %v", err)
	}
}

func TestWhatAFormatCannotHoldIsSaid(t *testing.T) {
	gun, _ := life.Named("gosper-gun")
	s := newSite(t, Options{Start: gun})
	c := s.connect("")
	c.do("go", details{"text": "1e12"})
	for _, path := range []string{"/save?format=rle", "/save?format=json", "/copy"} {
		a := s.get(path)
		if a.code != http.StatusRequestEntityTooLarge || !strings.Contains(a.body, "save") || strings.Contains(a.body, "--window") {
			t.Errorf("%s: status %d: %.200s", path, a.code, a.body)
		}
	}
	s.expect(parse(t, s.get("/save?format=mc").body))
	c.do("load", details{"text": "r-pentomino"})
	c.do("go", details{"text": "1e10"})
	if warning := s.get("/save?format=rle").header.Get("Life-Warning"); !strings.Contains(warning, "Golly") {
		t.Errorf("the warning is %q", warning)
	}
	c.do("reset", nil)
	c.do("rule", details{"text": "HighLife"})
	if warning := s.get("/save?format=json").header.Get("Life-Warning"); !strings.Contains(warning, "B36/S23") {
		t.Errorf("the warning is %q", warning)
	}
}

// unsharedTree returns a macrocell file in which a 16×16 square is listed 4^levels times.
func unsharedTree(levels int) string {
	var file strings.Builder
	file.WriteString("[M2]\n**$\n")
	nodes := 1
	var write func(level int) (number int)
	write = func(level int) int {
		children := [4]int{1}
		for i := 0; i < len(children) && level > 4; i++ {
			children[i] = write(level - 1)
		}
		fmt.Fprintln(&file, level, children[0], children[1], children[2], children[3])
		nodes++
		return nodes
	}
	write(4 + levels)
	return file.String()
}

func TestUploadsKeepWithinMemory(t *testing.T) {
	var archive bytes.Buffer
	zipped := zip.NewWriter(&archive)
	member, _ := zipped.CreateHeader(&zip.FileHeader{Name: "a.rle"})
	_, _ = io.WriteString(member, "o"+strings.Repeat("\n", 2<<20)+"!")
	zipped.Close()

	small, ample := newSite(t, Options{Start: glider, Run: life.Options{Memory: 16 << 20}}), newSite(t, Options{})
	for what, file := range map[string]string{
		"long runs":   "1000000o!",
		"many nodes":  gzipped(unsharedTree(9)),
		"a long line": gzipped("#C " + strings.Repeat("x", 4<<20) + "\no!"),
		"an archive":  archive.String(),
	} {
		if a := small.post("/open", file); a.code != http.StatusRequestEntityTooLarge || !strings.Contains(a.body, "cannot open the text: out of memory: the pattern does not fit in 16 MiB; start life serve with more --memory") {
			t.Errorf("%s: status %d: %.200s", what, a.code, a.body)
		}
		if a := ample.post("/open", file); a.code != http.StatusOK {
			t.Errorf("%s, with room for it: %.200s", what, a.body)
		}
	}
	small.expect(glider)
}

func TestCatalog(t *testing.T) {
	s := newSite(t, Options{})
	var cards []struct{ Slug, Name string }
	s.getJSON("/catalog", &cards)
	if len(cards) != len(life.Names()) {
		t.Errorf("%d of %d patterns are listed", len(cards), len(life.Names()))
	}
	for _, c := range cards {
		picture, err := png.Decode(strings.NewReader(s.get("/thumbnail?name=" + c.Slug).body))
		if err != nil || slices.Max(picture.(*image.NRGBA).Pix) == 0 {
			t.Errorf("%s has no thumbnail: %v", c.Name, err)
		}
	}
	for word, first := range map[string]string{"Glider": "Glider", "lwss": "Lightweight spaceship", "gosp": "Gosper glider gun", "p30+gun": "Gosper glider gun"} {
		s.getJSON("/catalog?word="+word, &cards)
		if len(cards) == 0 || cards[0].Name != first {
			t.Errorf("%s finds %v", word, cards)
		}
	}
	if got := s.get("/catalog?word=zzzz").body; got != "[]\n" {
		t.Errorf("no match gives %q", got)
	}
}

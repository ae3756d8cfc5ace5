package web

import (
	"fmt"
	"image"
	"image/png"
	"net/http"
	"slices"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/analysis/catalog"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/pattern"
)

// card is a built-in pattern as the Open dialog lists it.
type card struct {
	Slug        string `json:"slug"`
	Name        string `json:"name"`
	Kind        string `json:"kind"`
	Description string `json:"description"`
}

// fates are in the order of the dialog: what is most worth watching comes first.
var fates = []string{"gun", "spaceship", "puffer", "rake", "growth", "settles", "dies", "oscillator", "still-life"}

// searchCatalog answers with the entries that have a word, those that have it in their name first.
func searchCatalog(w http.ResponseWriter, r *http.Request) error {
	word := strings.ToLower(strings.TrimSpace(r.URL.Query().Get("word")))
	exact, _ := catalog.Lookup(word)
	rank := func(e catalog.Entry) int {
		switch {
		case e.Name == exact.Name:
			return -1
		case strings.Contains(strings.ToLower(e.Name+"\n"+kindOf(e)), word):
			return slices.Index(fates, e.Fate)
		}
		return len(fates)
	}
	var entries []catalog.Entry
	found := catalog.Search(word)
	for e := range catalog.All() {
		if rank(e) < len(fates) || slices.ContainsFunc(found, func(f catalog.Entry) bool { return f.Name == e.Name }) {
			entries = append(entries, e)
		}
	}
	slices.SortStableFunc(entries, func(a, b catalog.Entry) int { return rank(a) - rank(b) })
	cards := []card{}
	for _, e := range entries {
		cards = append(cards, card{e.Slug(), e.Name, kindOf(e), e.Description})
	}
	return writeJSON(w, cards)
}

func kindOf(e catalog.Entry) string {
	switch {
	case e.Fate == "settles" || e.Fate == "dies":
		return "methuselah"
	case e.Period > 1:
		return fmt.Sprintf("p%d %s", e.Period, e.Fate)
	}
	return strings.ReplaceAll(e.Fate, "-", " ")
}

// thumbnail answers with a built-in pattern in black on nothing, which suits either theme.
func thumbnail(w http.ResponseWriter, r *http.Request) error {
	// The page scales a large pattern down, and leaves a small one as it is.
	const width, height, largestCell, leastGapped = 216, 176, 13, 6
	named, err := life.Named(r.URL.Query().Get("name"))
	if err != nil {
		return err
	}
	p := pattern.Pattern(named)
	var frame raster.Frame
	frame.Draw(life.Pattern(p), raster.Fit(life.Pattern(p), width, height))
	side := min(width/frame.Width, height/frame.Height, largestCell)
	gap := min(side/leastGapped, 1)
	picture := image.NewNRGBA(image.Rect(0, 0, frame.Width*side, frame.Height*side))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if x%side >= gap && y%side >= gap {
				picture.Pix[picture.PixOffset(x, y)+3] = frame.At(x/side, y/side)
			}
		}
	}
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "private, max-age=3600")
	return png.Encode(w, picture)
}

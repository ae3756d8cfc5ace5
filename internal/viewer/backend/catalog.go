package backend

import (
	"image"
	"slices"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/analysis/catalog"
	"github.com/boundless-life/life/internal/draw/raster"
)

// card is a built-in pattern as the Open dialog lists it.
type card struct {
	Slug        string `json:"slug"`
	Name        string `json:"name"`
	Kind        string `json:"kind"`
	Description string `json:"description"`
}

// fateOrder is the order of the dialog, with the liveliest kinds of pattern first.
var fateOrder = []string{"gun", "spaceship", "puffer", "rake", "growth", "settles", "dies", "oscillator", "still-life"}

// searchCatalog returns the built-in patterns that mention a word. The one of that
// name comes first, then those with the word in their name or kind, then the others.
func searchCatalog(word string) []card {
	word = strings.ToLower(strings.TrimSpace(word))
	exact, _ := catalog.Lookup(word)
	rank := func(e catalog.Entry) int {
		switch {
		case e.Name == exact.Name:
			return -1
		case strings.Contains(strings.ToLower(e.Name+"\n"+e.Kind()), word):
			return slices.Index(fateOrder, e.Fate)
		}
		return len(fateOrder)
	}
	var entries []catalog.Entry
	found := catalog.Search(word)
	for e := range catalog.All() {
		if rank(e) < len(fateOrder) || slices.ContainsFunc(found, func(f catalog.Entry) bool { return f.Name == e.Name }) {
			entries = append(entries, e)
		}
	}
	slices.SortStableFunc(entries, func(a, b catalog.Entry) int { return rank(a) - rank(b) })
	cards := []card{}
	for _, e := range entries {
		cards = append(cards, card{e.Slug(), e.Name, e.Kind(), e.Description})
	}
	return cards
}

// thumbnail draws a built-in pattern in black on a transparent background, so
// that the page can show it in either theme.
func thumbnail(name string) (image.Image, error) {
	// These are pixels, and a matter of taste. The page scales a large picture down
	// to fit its card, and leaves a small one as it is.
	const (
		width, height = 216, 176
		largestCell   = 13
		leastGapped   = 6 // cells of this size or more have a gap between them
	)
	p, err := life.Named(name)
	if err != nil {
		return nil, err
	}
	var frame raster.Frame
	frame.Draw(p, raster.Fit(p, width, height))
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
	return picture, nil
}

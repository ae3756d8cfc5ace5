package render

import (
	"image"
	"math/big"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/pattern"
)

// This file has the writing on a page: the caption of each panel, and the key to the annotations.

func captionWords(generation, population *big.Int) (first, second string) {
	return "Generation " + count.Short(generation), "Population " + count.Short(population)
}

// captionSpace is the least that parts the generation from the population on one line.
const captionSpace = "    "

// widestLine returns the line of a caption that needs the most room.
func (f form) widestLine(generation, population *big.Int) string {
	first, second := captionWords(generation, population)
	switch {
	case f.population && f.captionLines == 1:
		return first + captionSpace + second
	case f.population && textWidth(second, f.em) > textWidth(first, f.em):
		return second
	}
	return first
}

func (f form) captionWidth(generation, population *big.Int) int {
	return textWidth(f.widestLine(generation, population), f.em)
}

// drawCaption writes p's caption across a slot, below a point on the slot's left edge.
func (pg *page) drawCaption(s surface, at image.Point, p pattern.Pattern) {
	generation, population := p.Generation(), p.Population()
	size := sizeToFit(pg.widestLine(generation, population), pg.em, pg.slot.X)
	first := text{size: size, x: at.X + pg.slot.X/2, baseline: at.Y + pg.em*4/3, anchor: centered, on: paperColor}
	second := first
	first.words, second.words = captionWords(generation, population)
	if pg.population && pg.captionLines == 1 {
		// Words at the two ends stay in place while the numbers of an animation change.
		first.x, first.anchor = at.X, flushLeft
		second.x, second.anchor = at.X+pg.slot.X, flushRight
	} else {
		second.baseline += pg.em * 5 / 4
	}
	s.write(first)
	if pg.population {
		s.write(second)
	}
}

// keyEntries explain the colors or the rings.
var keyEntries = []struct {
	alive, changes bool
	words          string
}{
	{true, false, "Survives"},
	{true, true, "About to die"},
	{false, true, "About to be born"},
}

const countsKey = "Numbers count live neighbors."

func (f form) keyHeight() (height int) {
	if f.key.changes() {
		height += f.line()
	}
	if f.key.counts {
		height += f.line()
	}
	if height > 0 {
		height += f.em * 3 / 4
	}
	return height
}

// keySize returns the size of the key's writing, where there is room for it.
func (f form) keySize() int { return f.em * 8 / 9 }

// entryWidth returns the room that an entry takes: its sample cell, its words, and a space after each.
// The spaces allow for a wider font, in which an SVG may be shown.
func entryWidth(words string, size int) int { return 3*size + textWidth(words, size)*9/8 }

func (f form) keyWidth() (width int) {
	size := f.keySize()
	if f.key.changes() {
		for _, entry := range keyEntries {
			width += entryWidth(entry.words, size)
		}
		width -= size
	}
	if f.key.counts {
		width = max(width, textWidth(countsKey, size))
	}
	return width
}

// drawKey draws the key at the foot of the page.
func (pg *page) drawKey(s surface) {
	if pg.keyHeight() == 0 {
		return
	}
	size := max(min(pg.keySize(), pg.keySize()*pg.body.Dx()/pg.keyWidth()), 1)
	t := text{size: size, x: pg.body.Min.X, baseline: pg.body.Max.Y - pg.em/3, on: paperColor}
	if pg.key.counts {
		t.words = countsKey
		s.write(t)
		t.baseline -= pg.line()
	}
	if !pg.key.changes() {
		return
	}
	side := size * 5 / 4
	cell := image.Rect(0, 0, side, side).Add(image.Pt(t.x, t.baseline-(digitHeight(size)+side)/2))
	for _, entry := range keyEntries {
		background := pg.key.color(entry.alive, entry.changes)
		s.fill(cell, background)
		drawFrame(s, cell.Inset(-1))
		if pg.key.rings && entry.changes {
			s.ring(ringIn(cell, background))
		}
		t.words, t.x = entry.words, cell.Max.X+size/2
		s.write(t)
		cell = cell.Add(image.Pt(entryWidth(entry.words, size), 0))
	}
}

package format

import (
	"fmt"
	"slices"
	"strings"
)

// This file reads back what the command draws in a terminal.

// A statusLine is the line below the picture that the command draws in a terminal.
type statusLine struct{ population, width, height int64 }

func parseStatusLine(line []byte) *statusLine {
	var s statusLine
	var generation string
	text := strings.ReplaceAll(string(line), ",", "")
	_, err := fmt.Sscanf(text, "generation %s population %d size %d × %d", &generation, &s.population, &s.width, &s.height)
	if err != nil {
		return nil
	}
	return &s
}

func isBraille(c rune) bool { return c&^0xff == '\u2800' }

func (p *pictureReader) rowsPerLine() int64 {
	switch p.layout { //nolint:exhaustive // The other layouts have a line for each row.
	case halfBlocks:
		return 2
	case braille:
		return 4
	}
	return 1
}

// readGlyphs reads a line of half blocks or braille, and leaves the cursor at the end of its last row.
func (p *pictureReader) readGlyphs(line []byte) error {
	// These are the bits of a glyph's number, by row and column.
	cellBits := [][]int{{1}, {2}}
	if p.layout == braille {
		cellBits = [][]int{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}
	}
	for y, row := range cellBits {
		p.x, p.y = 0, p.y+int64(min(y, 1))
		for _, c := range string(line) {
			glyph := slices.Index([]rune(" ▀▄█"), c)
			if p.layout == braille && isBraille(c) {
				glyph = int(c & 0xff)
			} else if glyph < 0 || p.layout == braille && glyph > 0 {
				return fmt.Errorf("unexpected character %q in a picture of half blocks or braille", c)
			}
			for _, bit := range row {
				if err := p.run(1, glyph&bit != 0); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// checkStatus compares the cells with the status line, since the command draws a large pattern zoomed out.
func (p *pictureReader) checkStatus() (err error) {
	if p.status == nil {
		if p.layout == braille {
			p.warn("each dot is read as one cell, but a picture in braille may be zoomed out")
		}
		return nil
	}
	p.tree, err = p.build()
	if err != nil {
		return err
	}
	box := p.tree.Bounds()
	if found := (statusLine{p.tree.Population().Int64(), box.Width.Int64(), box.Height.Int64()}); found != *p.status {
		return syntaxError(fmt.Errorf("the picture shows %d cells in %d×%d, which is not what the line below it says: it is zoomed out or incomplete, so copy the pattern as RLE",
			found.population, found.width, found.height))
	}
	return nil
}

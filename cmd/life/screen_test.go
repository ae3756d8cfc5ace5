//go:build unix

package main

// This file adds to console what the tests of a full-screen command need.

import (
	"fmt"
	"image"
	"reflect"
	"strings"

	"github.com/creack/pty"
	"golang.org/x/term"

	"github.com/boundless-life/life"
)

// What a terminal sends for keys.
const (
	keyEnter, keyBackspace, keyDelete         = "\r", "\x7f", "\x1b[3~"
	keyRight, keyDraw, keySelect, keyIdentify = "\x1b[C", "\x1bOQ", "\x1bOS", "\x1b[17~"
	ctrlA, ctrlC, ctrlO, ctrlS                = "\x01", "\x03", "\x0f", "\x13"
	ctrlV, ctrlX, ctrlY, ctrlZ                = "\x16", "\x18", "\x19", "\x1a"
	pasteStart, pasteEnd, wheelUpAt           = "\x1b[200~", "\x1b[201~", "\x1b[<64;%d;%dM"
)

// dragged is what a terminal sends for a drag from one character to another.
func dragged(x0, y0, x1, y1 int) string {
	return fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<32;%d;%dM\x1b[<0;%[3]d;%[4]dm", x0+1, y0+1, x1+1, y1+1)
}

// expectCells waits for the screen to show only the cells of a pattern after so many
// generations, with each cell size half blocks wide. It returns their top-left corner.
func (c *console) expectCells(rle string, generations int64, size int) (corner image.Point) {
	c.Helper()
	p, err := life.Parse(rle)
	c.check(err)
	p, err = p.Advance(generations)
	c.check(err)
	cells, err := p.Matrix()
	c.check(err)
	c.until(p.String(), func(text string) bool {
		lit, box := blocksIn(text)
		// From four half blocks a cell, the grid takes its first column and its first row.
		var lines image.Point
		if size >= 4 {
			lines = image.Pt(1, 2)
		}
		box.Min = box.Min.Sub(lines)
		corner = box.Min
		for at := range lit {
			if box.Size() != image.Pt(len(cells[0]), len(cells)).Mul(size) || cells[(at.Y-corner.Y)/size][(at.X-corner.X)/size] == 0 {
				return false
			}
		}
		return len(lit) == int(p.Population().Int64())*(size-lines.X)*(size-lines.Y)
	})
	return corner
}

func (c *console) expectCorner(keys string, corner image.Point) {
	c.Helper()
	c.press(keys)
	c.until(fmt.Sprint("cells from ", corner), func(text string) bool {
		_, box := blocksIn(text)
		return box.Min == corner
	})
}

// blocksIn returns the half blocks that are lit, and their box.
func blocksIn(text string) (lit map[image.Point]bool, box image.Rectangle) {
	lit = map[image.Point]bool{}
	for row, line := range strings.Split(text, "\n") {
		for column, glyph := range []rune(line) {
			for half, glyphs := range []string{"▀█", "▄█"} {
				if at := image.Pt(column, 2*row+half); strings.ContainsRune(glyphs, glyph) {
					lit[at], box = true, box.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
				}
			}
		}
	}
	return lit, box
}

func (c *console) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *console) press(keys string) {
	c.Helper()
	_, err := c.keyboard.WriteString(keys)
	c.check(err)
}

func (c *console) resize(columns, rows int) {
	c.mu.Lock()
	c.screen.Resize(columns, rows)
	c.mu.Unlock()
	c.check(pty.Setsize(c.keyboard, &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)}))
}

// expect presses keys, and waits for the screen to match a regular expression.
func (c *console) expect(keys, expression string) {
	c.Helper()
	c.press(keys)
	c.shows(expression)
}

func (c *console) until(what string, met func(text string) bool) {
	c.Helper()
	c.await(what, func() bool { return met(c.text()) })
}

// received returns all that the process has sent.
func (c *console) received() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return string(c.raw)
}

// expectEnd waits for an exit code, and checks that the terminal is like a new one.
func (c *console) expectEnd(code int) {
	c.Helper()
	c.finish(code)
	const mouseOn, mouseOff = "\x1b[?1002h", "\x1b[?1002l"
	if all := c.received(); c.screen.IsAltScreen() || c.screen.CursorHidden() || strings.LastIndex(all, mouseOn) > strings.LastIndex(all, mouseOff) {
		c.Errorf("the screen, the cursor or the mouse was not given back: %q", all[max(len(all)-200, 0):])
	}
	fresh, tty, err := pty.Open()
	c.check(err)
	defer fresh.Close()
	defer tty.Close()
	want, err := term.GetState(int(tty.Fd()))
	c.check(err)
	// Some systems take the terminal away with its last process.
	if modes, err := term.GetState(int(c.keyboard.Fd())); err == nil && !reflect.DeepEqual(modes, want) {
		c.Errorf("the terminal's modes are %v, want %v", modes, want)
	}
}

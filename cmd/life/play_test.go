//go:build unix

package main

import (
	"encoding/base64"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/boundless-life/life"
)

const gliderRLE, pentominoRLE = "bo$2bo$3o!", "b2o$2o$bo!"

func TestPlaySteps(t *testing.T) {
	c := newTestFolder(t).onConsole(80, 24, "life play r-pentomino --paused")
	c.shows(`Generation 0  Population 5  16/s .*paused .*Enter plays  \? keys`)
	c.shows(`(· ){30}`)
	c.expect("     ", `Generation 5  Population 9  16/s  (tile|hash)`)
	c.expectCells(pentominoRLE, 5, 2)
	c.expect(keyBackspace+keyBackspace, `Generation 3 `)
	c.expectCells(pentominoRLE, 3, 2)
	c.expect("g60"+keyEnter+"[", `Generation 60 .*zoom 1:1`)
	c.expectCells(pentominoRLE, 60, 1)
	c.expect("g1e30"+keyEnter, `Generation 1e30  Population 116 `)
	c.expect("f", `[⠁-⣿]`)
	c.expect("gsoon"+keyEnter, `"soon": `)
	c.expect("r", `Generation 0 `)
	c.expectCells(pentominoRLE, 0, 2)
	c.expect("?", `Backspace +step back`)
	c.expect("i", `Rule +B3/S23`)
	c.expect(keyIdentify, `Settles at generation 1,?103`)
	c.press("q")
	c.expectEnd(exitDone)
}

func TestPlaySpeeds(t *testing.T) {
	c := newTestFolder(t).onConsole(80, 24, "life play --follow")
	c.shows(`Gen(eration)? \d\d .*playing  following`)
	c.expect(strings.Repeat("-", 6), ` 1/s `)
	c.expect(strings.Repeat("+", 30), `doubling`)
	c.shows(`Gen(eration)? \d+(,\d\d\d){3}`)
	c.expect(keyEnter, `paused`)
}

func TestPlayCamera(t *testing.T) {
	c := newTestFolder(t).onConsole(80, 24, "echo '"+gliderRLE+"' | life play --paused")
	start := c.expectCells(gliderRLE, 0, 2)
	c.expectCorner(keyRight+"j", start.Sub(image.Pt(8, 4)))
	c.expectCorner("hk", start)
	c.expectCorner(dragged(10, 10, 20, 7), start.Add(image.Pt(10, -6)))
	c.press("f" + fmt.Sprintf(wheelUpAt, start.X+1, start.Y/2+1))
	if corner := c.expectCells(gliderRLE, 0, 4); !corner.In(image.Rectangle{start, start}.Inset(-4)) {
		t.Errorf("the wheel moved the cell under it from %v to %v", start, corner)
	}
	c.expect("g4000"+keyEnter, `Out of view`)
	c.press("t")
	c.expectCells(gliderRLE, 0, 4)
	c.expectCorner("rt", start)

	c.resize(120, 40)
	c.expectCorner("", start.Add(image.Pt(20, 16)))
	c.shows(`\A(.*\n){39} Generation .*\? keys`)
	c.resize(3, 1)
	c.expect("?i?", `\A Ge`)
	c.press("q")
	c.expectEnd(exitDone)
}

func TestPlayAnswersDuringAHugeStep(t *testing.T) {
	c := newTestFolder(t).onConsole(80, 24, "life play gosper-gun --paused --engine tile")
	c.shows(`paused`)
	c.expect("g1e15"+keyEnter, `Going to generation 1e15`)
	c.expect("?", `(?s)step back.*Going to generation`)
	c.expect(keyEnter, `Gen(eration)? [1-9].*paused`)
	c.expect("g1e15"+keyEnter, `Going to generation`)
	c.press("q")
	c.expectEnd(exitDone)
}

func TestPlayEdits(t *testing.T) {
	c := newTestFolder(t).onConsole(80, 24, "life play '[[]]' --paused")
	c.shows(`Population 0 `)
	c.expect(keyDraw+dragged(10, 5, 14, 5)+dragged(14, 4, 14, 4), `Population 4 `)
	corner := c.expectCells("2bo$3o!", 0, 2)
	c.press(ctrlA + ">")
	c.expectCells("o$o$2o!", 0, 2)
	c.press("x")
	c.expectCells("bo$bo$2o!", 0, 2)
	c.press(ctrlZ + ctrlZ + ctrlZ + ctrlY)
	c.expectCells("2bo$3o!", 0, 2)

	c.press(keySelect + dragged(2, 2, 20, 8))
	c.expectCorner(dragged(5, 5, 25, 7), corner.Add(image.Pt(20, 4)))
	c.expect(ctrlX, `Population 0 `)
	c.until("RLE for the clipboard", func(string) bool {
		_, sent, _ := strings.Cut(c.received(), "\x1b]52;c;")
		text, _ := base64.StdEncoding.DecodeString(strings.Split(sent, "\a")[0])
		return strings.Contains(string(text), "2bo$3o!")
	})
	c.expect(ctrlV, `Population 4 `)
	c.expect(keyDelete, `Population 0 `)
	c.expect(pasteStart+"not cells"+pasteEnd, `line 1`)
	c.press(pasteStart + gliderRLE + pasteEnd)
	c.expectCells(gliderRLE, 0, 2)
}

func TestPlayOpensAndSaves(t *testing.T) {
	c := newTestFolder(t).onConsole(80, 24, "life play glider -n 8 --paused")
	expectSaved := func(population int64) {
		t.Helper()
		p, err := life.ReadFile(filepath.Join(c.folder, "a.rle"))
		if err != nil || p.Population().Int64() != population {
			t.Errorf("the file holds %v, %v", p, err)
		}
	}
	c.shows(`Generation 8 `)
	c.expect(ctrlS+"a.rle"+keyEnter, `Saved a.rle`)
	c.expect(ctrlO+"pulsra"+keyEnter, `did you mean pulsar`)
	c.expect(ctrlO+"pulsar"+keyEnter, `Generation 0  Population 48 `)
	c.expect(ctrlS+"a.rle"+keyEnter, `a.rle exists`)
	c.expect("n"+keyEnter+ctrlS+"-"+keyEnter, `name a file`)
	expectSaved(5)
	c.expect(ctrlS+"a.rle"+keyEnter+"y"+keyEnter, `Saved a.rle`)
	expectSaved(48)
}

func TestPlayRestoresTheTerminal(t *testing.T) {
	w := newTestFolder(t)
	for _, signal := range []syscall.Signal{0, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		c := w.onConsole(80, 24, "life play acorn")
		c.shows("playing")
		if signal == 0 {
			c.press(ctrlC)
		} else {
			w.signal(c.cmd, signal)
		}
		c.expectEnd(exitInterrupted)
	}
}

func TestPicturesOnATerminal(t *testing.T) {
	w := newTestFolder(t)
	c := w.onConsole(80, 24, "life plot diehard -n 140")
	c.shows(`(?s)\APopulation of Diehard\n.*[⠁-⣿].*Generation`)
	c = w.onConsole(80, 24, "life render glider")
	c.shows(`name a file with -o`)
	c.expectEnd(exitUsage)
}

func TestPlayShowsAndDrawsStates(t *testing.T) {
	c := newTestFolder(t).onConsole(80, 24, "life play 'x=3,y=1,rule=LifeHistory\nBAD!' --paused")
	// A cell is two characters wide. The colors are the nearest of the terminal's 256.
	expectColors := func(want map[string]int) {
		t.Helper()
		c.await(fmt.Sprint(want), func() bool {
			c.mu.Lock()
			defer c.mu.Unlock()
			got := map[string]int{}
			for i := range 80 * 23 {
				if cell := c.screen.CellAt(i%80, i/80); cell.Content == "█" && cell.Style.Fg != nil {
					r, g, b, _ := cell.Style.Fg.RGBA()
					got[fmt.Sprintf("%02x%02x%02x", r>>8, g>>8, b>>8)]++
				}
			}
			return maps.Equal(got, want) && c.screen.CellAt(79, 0).Style.Bg != nil
		})
	}
	expectColors(map[string]int{"000087": 2, "00ff00": 2, "ff0000": 2})
	c.expect("SS"+dragged(10, 5, 12, 5), `Pop(ulation)? 3 .*state 5`)
	expectColors(map[string]int{"000087": 2, "00ff00": 2, "ff0000": 2, "ffff00": 4})
	c.press(dragged(10, 5, 10, 5) + " ")
	expectColors(map[string]int{"000087": 4, "ff0000": 4})
}

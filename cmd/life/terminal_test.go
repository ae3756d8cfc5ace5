//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// console is a process on a pseudo-terminal, and the screen that it draws.
type console struct {
	testFolder
	cmd      *exec.Cmd
	keyboard *os.File
	closed   chan struct{}

	mu     sync.Mutex
	screen *vt.Emulator
	raw    []byte
}

func (w testFolder) onConsole(columns, rows int, line string) *console {
	w.Helper()
	c := &console{testFolder: w, cmd: w.command(line), closed: make(chan struct{}), screen: vt.NewEmulator(columns, rows)}
	c.cmd.Stderr, c.cmd.Env = nil, append(c.cmd.Env, "TERM=xterm-256color")
	var err error
	if c.keyboard, err = pty.StartWithSize(c.cmd, &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)}); err != nil {
		w.Fatal(err)
	}
	w.Cleanup(func() { c.keyboard.Close() })
	go func() { _, _ = io.Copy(io.Discard, c.screen) }() // It waits until its answers to queries are read.
	go func() {
		defer close(c.closed)
		buffer := make([]byte, 4096)
		for err := error(nil); err == nil; {
			var n int
			n, err = c.keyboard.Read(buffer)
			c.mu.Lock()
			c.raw = append(c.raw, buffer[:n]...)
			_, _ = c.screen.Write(buffer[:n])
			c.mu.Unlock()
		}
	}()
	return c
}

// text returns the screen without the blank lines at its end.
func (c *console) text() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return strings.TrimRight(regexp.MustCompile(` +\n`).ReplaceAllString(c.screen.String(), "\n"), " \n")
}

func (c *console) shows(pattern string) {
	c.Helper()
	c.await(pattern, func() bool { return regexp.MustCompile(pattern).MatchString(c.text()) })
}

// finish waits for an exit code and returns the last screen.
func (c *console) finish(code int) string {
	c.Helper()
	c.ends(c.cmd, code)
	<-c.closed
	return c.text()
}

func (c *console) interrupt() string {
	c.Helper()
	if _, err := c.keyboard.WriteString("\x03"); err != nil {
		c.Fatal(err)
	}
	return c.finish(exitInterrupted)
}

func TestRunDrawsOnATerminal(t *testing.T) {
	w := newTestFolder(t)
	want := "  ██\n    ██\n██████\ngeneration 4, population 5, size 3 × 3"
	if got := w.onConsole(80, 24, "life run glider -n 4").finish(exitDone); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	for line, want := range map[string]string{
		"life run '[[1]]'":                       "generation 1, population 0, size 0 × 0",
		"life run glider -n 0 --window 0,2,9,9":  "██████\ngeneration 0, population 3, size 3 × 1",
		"life run blinker -n 2 -f json":          "[[1,1,1]]",
		"life run blinker -o b.rle":              "",
		"life run '[[1,1,1]]' -n 2 > /dev/null ": "",
	} {
		if got := w.onConsole(80, 24, line).finish(exitDone); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", line, got, want)
		}
	}
}

func TestDrawingFitsTheTerminal(t *testing.T) {
	w := newTestFolder(t)
	for _, n := range []string{"0", "100", "1000", "10^100"} {
		c := w.onConsole(100, 12, "life run gosper-gun -n "+n)
		c.finish(exitDone)
		drawing, caption, _ := strings.Cut(string(c.raw), "generation ")
		lines := strings.Split(strings.TrimRight(drawing, "\r\n"), "\r\n")
		if strings.TrimSpace(drawing) == "" || len(lines) > 10 || !strings.Contains(caption, "population") {
			t.Errorf("generation %s:\n%s", n, c.raw)
		}
		for _, line := range lines {
			if utf8.RuneCountInString(line) > 100 {
				t.Errorf("generation %s: too wide: %s", n, line)
			}
		}
	}
}

func TestTerminalIsNotWaitedForAsInput(t *testing.T) {
	w := newTestFolder(t)
	w.contains(w.onConsole(120, 24, "life info").finish(exitUsage), "give a pattern")
}

func TestProgressBarAndCtrlC(t *testing.T) {
	for _, engine := range []string{"tile", "hash"} {
		t.Run(engine, func(t *testing.T) {
			w := newTestFolder(t)
			w.output("life soup a --size 80 -o a.rle")
			c := w.onConsole(80, 24, "life run a.rle -n 1e15 --threads 1 --checkpoint c.mc "+endless[engine])
			c.shows(`\[.*\] +\d+\.\d% +\d+s +generation [\d,]+ of 1e15`)
			first := c.text()
			c.await("the bar to move", func() bool { now := c.text(); return now != first && now != "" })
			// The bar is gone, and no color was ever used.
			last := regexp.MustCompile(`\A(\^C)?life: interrupted: generation [1-9][\d,]* is saved in c.mc;[^%]*\z`)
			screen := c.interrupt()
			if !last.MatchString(screen) || regexp.MustCompile(`\x1b\[[\d;]*m`).Match(c.raw) {
				t.Errorf("the screen is:\n%s", screen)
			}
		})
	}
}

// Standard error is a file here, and the run lasts for over a second.
func TestNoProgressBarOffATerminal(t *testing.T) {
	w := newTestFolder(t)
	c := w.onConsole(80, 24, "life run gosper-gun -n 1e15 --engine tile --threads 1 --checkpoint c.mc --checkpoint-every 1.3s 2> log")
	w.awaitCheckpoint("")
	screen := c.interrupt()
	log := w.file("log")
	if screen != "^C" || !regexp.MustCompile(`\Alife: interrupted.*\n\z`).MatchString(log) {
		t.Errorf("the screen is %q and the log %q", screen, log)
	}
}

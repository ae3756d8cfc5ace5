package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

const (
	progressDelay   = time.Second
	progressRefresh = 100 * time.Millisecond
	progressSteps   = 1000
)

// progressBar shows how long work is going. It appears after a second, and only
// if standard error is a terminal; until then it is a timer and nothing more.
type progressBar struct {
	enabled bool // false if it will never appear
	state   atomic.Pointer[progressState]
	display atomic.Pointer[mpb.Progress] // nil until the bar appears
	// stop removes the bar. Call it before printing; a second call does nothing.
	stop func()
}

type progressState struct {
	done float64 // negative while unknown
	text string
}

func (s *progressState) caption(elapsed time.Duration) string {
	caption := fmt.Sprintf("%v  %s", elapsed.Truncate(time.Second), s.text)
	if s.done < 0 {
		return caption
	}
	return fmt.Sprintf("%4.1f%%  %s", min(100*s.done, 99.9), caption)
}

// startProgress starts a bar, which is only a spinner beside text until set is called.
func startProgress(text string) *progressBar {
	b := &progressBar{stop: func() {}}
	b.set(-1, text)
	if !isTerminal(os.Stderr) || os.Getenv("TERM") == "dumb" {
		return b
	}
	b.enabled = true
	quit, gone := make(chan struct{}), make(chan struct{})
	timer := time.AfterFunc(progressDelay, func() {
		defer close(gone)
		b.show(quit)
	})
	b.stop = sync.OnceFunc(func() {
		if close(quit); !timer.Stop() {
			<-gone
		}
	})
	return b
}

// set tells what fraction is done, and what to say beside it. Any goroutine may call it.
func (b *progressBar) set(done float64, text string) { b.state.Store(&progressState{done, text}) }

// notef is the function notef, but leaves the bar whole. Any goroutine may call it.
func (b *progressBar) notef(format string, args ...any) {
	if display := b.display.Load(); display != nil {
		if _, err := fmt.Fprintln(display, "life:", printable(fmt.Sprintf(format, args...))); err == nil {
			return
		}
	}
	notef(format, args...)
}

// say changes the text alone.
func (b *progressBar) say(text string) { b.set(b.state.Load().done, text) }

// follow returns a reader of file that moves the bar.
func (b *progressBar) follow(file *os.File) io.Reader {
	if b.enabled {
		if info, err := file.Stat(); err == nil && info.Size() > 0 {
			return &followedFile{file: file, bar: b, size: info.Size()}
		}
	}
	return file
}

type followedFile struct {
	file       *os.File
	bar        *progressBar
	done, size int64
}

func (f *followedFile) Read(p []byte) (int, error) {
	n, err := f.file.Read(p)
	f.done += int64(n)
	f.bar.set(float64(f.done)/float64(f.size), "reading "+printable(f.file.Name()))
	return n, err
}

func (b *progressBar) show(quit <-chan struct{}) {
	start := time.Now().Add(-progressDelay)
	display := mpb.New(mpb.WithOutput(os.Stderr), mpb.WithRefreshRate(progressRefresh), mpb.WithWidth(40))
	measured := mpb.BarStyle().Build()
	filler := mpb.BarFillerFunc(func(w io.Writer, s decor.Statistics) error {
		if b.state.Load().done < 0 {
			return nil
		}
		return measured.Fill(w, s)
	})
	bar, err := display.Add(progressSteps, filler,
		mpb.PrependDecorators(decor.Spinner(nil)),
		mpb.AppendDecorators(
			decor.Any(func(decor.Statistics) string { return b.state.Load().caption(time.Since(start)) }),
		))
	if err != nil {
		return // The work matters more than its bar.
	}
	b.display.Store(display)
	ticker := time.NewTicker(progressRefresh)
	defer ticker.Stop()
	for {
		// A full bar would count as finished, and stay on the screen.
		bar.SetCurrent(min(max(int64(b.state.Load().done*progressSteps), 0), progressSteps-1))
		select {
		case <-ticker.C:
		case <-quit:
			bar.Abort(true)
			display.Wait()
			return
		}
	}
}

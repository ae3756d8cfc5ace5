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

	"github.com/boundless-life/life/internal/quote"
)

const (
	progressDelay   = time.Second            // Shorter work needs no bar, which would only flicker.
	progressRefresh = 100 * time.Millisecond // as often as life.Options.Progress is called
	progressSteps   = 1000                   // tenths of a percent, as the caption shows
)

// progressBar shows how far slow work has come. It appears after progressDelay, and
// only if standard error is a terminal. Until then it costs no more than a timer.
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
		close(quit)
		if !timer.Stop() {
			<-gone
		}
	})
	return b
}

// set tells what fraction is done, and what to say beside it. Any goroutine may call it.
func (b *progressBar) set(done float64, text string) { b.state.Store(&progressState{done, text}) }

// notef is like the function notef, but prints above the bar. Any goroutine may call it.
func (b *progressBar) notef(format string, args ...any) {
	if display := b.display.Load(); display != nil {
		_, err := fmt.Fprintln(display, messagef(format, args...))
		if err == nil { // It fails once the bar has been removed.
			return
		}
	}
	notef(format, args...)
}

// say changes the text, and keeps the fraction.
func (b *progressBar) say(text string) { b.set(b.state.Load().done, text) }

// follow returns a reader of file that moves the bar as the file is read.
func (b *progressBar) follow(file *os.File) io.Reader {
	if !b.enabled {
		return file
	}
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return file
	}
	return &followedFile{file: file, bar: b, size: info.Size()}
}

type followedFile struct {
	file       *os.File
	bar        *progressBar
	done, size int64
}

func (f *followedFile) Read(p []byte) (int, error) {
	n, err := f.file.Read(p)
	f.done += int64(n)
	f.bar.set(float64(f.done)/float64(f.size), "reading "+quote.Controls(f.file.Name()))
	return n, err
}

// show draws the bar until quit is closed.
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
		return // The work goes on without a bar.
	}
	b.display.Store(display)
	ticker := time.NewTicker(progressRefresh)
	defer ticker.Stop()
	for {
		// The bar is never quite filled, because mpb would take it for finished and leave it on the screen.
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

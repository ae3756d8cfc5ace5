package main

import (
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
	// stop removes the bar. Call it before printing; a second call does nothing.
	stop func()
}

type progressState struct {
	done float64
	text string
}

// startProgress starts a bar that says text until set is called.
func startProgress(text string) *progressBar {
	b := &progressBar{stop: func() {}}
	b.set(0, text)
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

func (b *progressBar) show(quit <-chan struct{}) {
	start := time.Now().Add(-progressDelay)
	display := mpb.New(mpb.WithOutput(os.Stderr), mpb.WithRefreshRate(progressRefresh), mpb.WithWidth(40))
	bar := display.AddBar(progressSteps,
		mpb.PrependDecorators(decor.Spinner(nil), decor.Percentage(decor.WC{W: 6})),
		mpb.AppendDecorators(
			decor.NewElapsed(decor.ET_STYLE_GO, start),
			decor.Any(func(decor.Statistics) string { return "  " + b.state.Load().text }),
		))
	ticker := time.NewTicker(progressRefresh)
	defer ticker.Stop()
	for {
		// A full bar would count as finished, and stay on the screen.
		bar.SetCurrent(min(int64(b.state.Load().done*progressSteps), progressSteps-1))
		select {
		case <-ticker.C:
		case <-quit:
			bar.Abort(true)
			display.Wait()
			return
		}
	}
}

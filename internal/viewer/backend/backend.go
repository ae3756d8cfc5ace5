// Package backend is the Go half of the browser's viewer, without the transport.
// It takes the page's commands and requests as bytes and plain values. The package
// web carries them over HTTP, and site/engine to and from a Web Worker, in which
// this package runs as WebAssembly. The package page holds the JavaScript half.
//
// The pattern, its history, the camera and the selection all live in one
// [Backend], which every connected tab shows. A tab holds only its last picture.
//
//	page ── numbered commands ─▶ connection.go ─▶ commands.go, edit.go ─▶ session
//	     ◀─ frames, as it asks ─ connection.go ◀─ frame.go, picture.go ◀─────┘
//	     ── requests ──────────▶ requests.go ─▶ open.go, save.go, reports.go, link.go…
//
// A command is a small JSON message, such as a key press or a drag. It never
// waits for the engine, and the next frame shows its result. A request, such as
// opening a file, may take long, and has an answer of its own.
package backend

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"math/big"
	"strings"
	"sync"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/viewer/session"
)

// Limits on text that the page is sent, in bytes. They are round numbers, far
// above any ordinary name or comment, that keep an odd file from swamping the page.
const (
	maxName  = 400
	maxError = 2 * maxName // an error may quote a name
	maxNotes = 20_000
)

// Options say what a Backend starts with.
type Options struct {
	Start life.Pattern
	// Label is the name of Start's file, if it came from one.
	Label string
	// Welcome marks Start as a demonstration that the user did not ask for. It
	// plays as soon as a tab shows it, and a paste replaces it.
	Welcome bool
	// Run is how to run patterns. Its Memory is for the whole Backend.
	Run life.Options
	// MemoryAdvice tells the user how to get more memory. It is added to each
	// error that says that memory ran out.
	MemoryAdvice string
}

// Backend is the state that all tabs show. It is safe for concurrent use.
type Backend struct {
	id           string
	welcome      *life.Pattern // the demonstration, if the Backend started with one
	memoryAdvice string
	memory       memory
	player       *session.Player

	mu       sync.Mutex
	camera   session.Camera // has the size of whichever tab used it last
	needsFit bool           // the next frame fits the pattern to its tab
	arrival  *arrival       // or nil
	tabs     []*tab         // in order of their last connection, the latest last
	changed  chan struct{}  // closed and replaced at each change
}

// arrival is what to do once a tab shows a generation, unless the user stops short of it.
type arrival struct {
	generation *big.Int
	fit, play  bool
	welcome    bool // whether it starts the demonstration, which no tab has shown yet
}

// New returns a Backend that shows o.Start, and runs patterns until ctx ends. Call Close when done.
func New(ctx context.Context, o Options) *Backend {
	o.Run.Memory = cmp.Or(o.Run.Memory, life.DefaultMemory)
	memory, playerOptions := divideMemory(o.Run)
	b := &Backend{
		id:           rand.Text(),
		memoryAdvice: o.MemoryAdvice,
		memory:       memory,
		player:       session.NewPlayer(ctx, namedAfterFile(o.Start, o.Label), playerOptions),
		camera:       session.NewCamera(1, 1, lens),
		needsFit:     true,
		changed:      make(chan struct{}),
	}
	if o.Welcome {
		b.welcome = &o.Start
		b.arrival = &arrival{generation: o.Start.Generation(), play: true, welcome: true}
	}
	return b
}

// Close stops the engine and gives back its memory.
func (b *Backend) Close() { b.player.Close() }

// ID returns a random text that is new for each Backend. Frames carry it, so that
// a tab that connects again can say which Backend its waiting commands are for.
func (b *Backend) ID() string { return b.id }

// State returns the player's latest state.
func (b *Backend) State() *session.State { return b.player.State() }

// Explain returns an error's text as the page should show it.
func (b *Backend) Explain(err error) string {
	text := shorten(b.memory.withWholeCap(err).Error(), maxError)
	if errors.Is(err, life.ErrOutOfMemory) && b.memoryAdvice != "" {
		text += "; " + b.memoryAdvice
	}
	return text
}

// change runs f under the lock, and causes a new frame for every tab.
func (b *Backend) change(f func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	close(b.changed)
	b.changed = make(chan struct{})
	f()
}

// shorten cuts text that is over so many bytes.
func shorten(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "…"
}

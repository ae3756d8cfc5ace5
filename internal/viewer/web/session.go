package web

import (
	"crypto/rand"
	"sync"

	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/viewer/session"
)

// lens allows cells of 64 pixels, and fits a small pattern with cells of 16.
var lens = session.Lens{Closest: -6, Fitted: -4, Smooth: true}

// sharedSession is what all pages show.
type sharedSession struct {
	id     string
	player *session.Player

	mu        sync.Mutex
	camera    session.Camera // has the size of whichever page used it last
	unfitted  bool           // the next frame fits the pattern to its page
	welcome   bool           // it began with a demonstration
	started   bool           // a page has shown it
	selection session.Selection
	pages     []*page // the most recent last, kept for when they connect again
	changed   chan struct{}
}

func newSession(o Options) *sharedSession {
	return &sharedSession{
		id: rand.Text(), player: session.NewPlayer(labeled(pattern.Pattern(o.Start), o.Label), o.Run), camera: session.NewCamera(1, 1, lens),
		unfitted: true, welcome: o.Welcome, changed: make(chan struct{}),
	}
}

// change runs f under the lock, and has every page sent a frame.
func (s *sharedSession) change(f func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.changed)
	s.changed = make(chan struct{})
	return f()
}

// aim has the camera fit or track a pattern, clear of a page's controls.
func (s *sharedSession) aim(p *page, how func(pattern.Pattern), at pattern.Pattern) {
	// The camera leaves a margin of its own, which the controls may take most of.
	s.camera.Resize(p.width, min(p.height, (p.height-2*p.covered)*6/5))
	how(at)
	s.camera.Resize(p.width, p.height)
}

// open shows another pattern, paused and fitted.
func (s *sharedSession) open(p pattern.Pattern) error {
	if err := s.player.Open(p); err != nil {
		return err
	}
	s.unfitted = true
	s.selection.Select(nil)
	return nil
}

// revisit goes to another moment of the history, and brings the pattern into
// view if the camera was left far from it.
func (s *sharedSession) revisit(travel func()) {
	before := s.player.State().Pattern
	travel()
	after := s.player.State().Pattern
	if session.Identical(before, after) {
		return
	}
	if s.selection.Floating() {
		s.selection.Select(nil) // the piece has gone from under it
	}
	s.unfitted = s.unfitted || s.lost(after) || after.Name() != before.Name()
}

// reset brings the pattern into view even if it was at its start already.
func (s *sharedSession) reset() {
	s.revisit(s.player.Reset)
	s.unfitted = s.unfitted || s.lost(s.player.State().Pattern)
}

// lost reports whether a pattern is off the screen, or only a speck on it.
func (s *sharedSession) lost(p pattern.Pattern) bool {
	box := p.Bounds()
	left, top := s.camera.Locate(box.X, box.Y)
	right, bottom := s.camera.Locate(box.Right(), box.Bottom())
	width, height := s.camera.Size()
	outside := right < 0 || bottom < 0 || left > float64(width) || top > float64(height)
	speck := max(right-left, bottom-top) < 2 && s.camera.Scale() > 0
	return !p.Empty() && (outside || speck)
}

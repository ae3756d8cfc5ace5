package web

import (
	"context"
	"encoding/json"
	"math/big"
	"net/http"
	"slices"

	"github.com/coder/websocket"
)

const (
	// How many pages may be connected: as many as the memory has room for, between these.
	minPages, maxPages = 3, 16
	maxMessage         = 1 << 18
	// A page gets a frame for each that it says it has shown, and so many ahead.
	framesAhead = 2
	// A page hears why its last few commands failed, even after reconnecting.
	keptRefusals = 8
	// Tells a page that it was showing an earlier server on the same port.
	otherSession websocket.StatusCode = 4000
)

// page is one browser tab, through any number of connections. The session's lock guards it.
type page struct {
	id             string
	width, height  int      // 0 until it says
	covered        int      // how much of the height the controls at the bottom take
	pointX, pointY *big.Int // the cell pointed at, or nil
	done           int64    // the number of its last command
	refusals       []refusal
}

type refusal struct {
	number int64
	reason string
}

func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	select {
	case s.pages <- struct{}{}:
		defer func() { <-s.pages }()
	default:
		http.Error(w, "Too many pages are open.", http.StatusServiceUnavailable)
		return
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxMessage)
	if id := r.URL.Query().Get("session"); id != "" && id != s.session.id {
		_ = conn.Close(otherSession, "life serve has been started again")
		return
	}

	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	p := s.session.join(r.URL.Query().Get("page"))
	ready := make(chan struct{}, framesAhead)
	for range framesAhead {
		ready <- struct{}{}
	}
	go func() {
		defer cancel()
		s.session.receive(ctx, conn, p, ready)
	}()
	s.session.stream(ctx, conn, p, ready)
}

// join returns the page with an id, which is new unless it has connected lately.
func (s *sharedSession) join(id string) *page {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := &page{id: id}
	if i := slices.IndexFunc(s.pages, func(p *page) bool { return p.id == id && id != "" }); i >= 0 {
		p = s.pages[i]
		s.pages = slices.Delete(s.pages, i, i+1)
	} else if len(s.pages) == 4*maxPages {
		s.pages = slices.Delete(s.pages, 0, 1)
	}
	s.pages = append(s.pages, p)
	return p
}

// receive carries out a page's commands until it goes or talks nonsense.
func (s *sharedSession) receive(ctx context.Context, conn *websocket.Conn, p *page, ready chan<- struct{}) {
	for {
		_, message, err := conn.Read(ctx)
		if err != nil {
			return
		}
		var c command
		// One that has a number is answered, or the page would send it again and again.
		if c.unreadable = json.Unmarshal(message, &c); c.unreadable != nil && c.Number == 0 {
			_ = conn.Close(websocket.StatusPolicyViolation, "not a command")
			return
		}
		if c.Do == "ready" {
			select {
			case ready <- struct{}{}:
			default:
			}
			continue
		}
		_ = s.change(func() error { return s.performOnce(p, c) })
	}
}

// performOnce skips a command that was sent again because its answer was lost,
// and keeps any error for the page's next frame.
func (s *sharedSession) performOnce(p *page, c command) error {
	if c.Number <= p.done {
		return nil
	}
	p.done = c.Number
	err := s.perform(p, c)
	if err != nil {
		p.refusals = append(p.refusals[max(len(p.refusals)+1-keptRefusals, 0):], refusal{c.Number, explain(err)})
	}
	return err
}

// stream sends the latest frame whenever there is a new one and the page is
// ready for it. Those in between are never made.
func (s *sharedSession) stream(ctx context.Context, conn *websocket.Conn, p *page, ready <-chan struct{}) {
	var f framer
	for {
		select {
		case <-ready:
		case <-ctx.Done():
			return
		}
		scene := s.look(p)
		for scene.page.width == 0 && scene.wait(ctx) {
			scene = s.look(p)
		}
		if ctx.Err() != nil || conn.Write(ctx, websocket.MessageBinary, f.frame(scene, s.player)) != nil || !scene.wait(ctx) {
			return
		}
	}
}

// Package web serves the viewer to a browser.
//
// The pattern, its history, the camera and the selection live here, in one
// sharedSession that every open page shows. A page holds only its last picture, so a
// reload or a dropped connection loses nothing.
//
//	page/ ── numbered commands ──▶ socket.go ─▶ commands.go, edit.go ─▶ session
//	      ◀─ frames, as it asks ── socket.go ◀─ frame.go, picture.go ◀────┘
//	      ── files and reports ──▶ files.go, catalog.go, reports.go
//
// Every request passes guard.go first. No request names a path: files arrive as
// bodies and leave as responses.
//
// page/ is embedded as it is written. "npm ci && npm run check" in this folder
// type-checks and lints it.
package web

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"path"
	"strings"
	"sync/atomic"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

//go:embed page
var embedded embed.FS

const maxConnections = 128

// Options say what a server shows.
type Options struct {
	Start life.Pattern
	// Label is the name of Start's file, if it came from one.
	Label string
	// Welcome marks Start as a demonstration that the user did not ask for: it
	// plays once a page shows it, and a paste replaces it.
	Welcome bool
	// Run is how to run patterns. Its Memory is for the whole server.
	Run life.Options
}

// Server shows one session on one listener.
type Server struct {
	listener net.Listener
	guard    *guard
	session  *sharedSession
	// Beside the player's memory there is one share for the file being read or
	// written, and one for the animation or identification being run.
	share       life.Options
	files, runs turn
	pages       chan struct{} // a place for each open socket
}

// Listen binds to an address, such as "127.0.0.1:0". Call Serve next.
func Listen(address string, o Options) (*Server, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	share := o.Run
	memory := cmp.Or(o.Run.Memory, life.DefaultMemory)
	share.Memory = memory / 8
	pages := min(max(memory/8/pageBytes, minPages), maxPages)
	o.Run.Memory = memory - 2*share.Memory - min(pages*pageBytes, memory/8)
	return &Server{
		listener: listener, guard: newGuard(address, listener.Addr()), session: newSession(o),
		share: share, files: make(turn, 1), runs: make(turn, 1), pages: make(chan struct{}, pages),
	}, nil
}

// Exposed reports whether other machines can connect.
func (s *Server) Exposed() bool { return !s.listener.Addr().(*net.TCPAddr).IP.IsLoopback() }

// Serve answers until ctx ends, and then returns its error.
func (s *Server) Serve(ctx context.Context) error {
	defer s.session.player.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	server := &http.Server{
		Handler:           s.guard.protect(s.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ConnState:         limitConnections(),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    1 << 17,
		ErrorLog:          log.New(io.Discard, "", 0),
	}
	context.AfterFunc(ctx, func() { server.Close() })
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return ctx.Err()
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", servePage)
	mux.HandleFunc("GET /{name}", servePage)
	mux.HandleFunc("GET /socket", s.socket)
	mux.Handle("POST /open", s.files.take(s.open))
	mux.Handle("POST /paste", s.files.take(s.paste))
	mux.Handle("GET /copy", s.files.take(s.copy))
	mux.Handle("GET /save", handler(s.save))
	mux.Handle("GET /identify", s.runs.take(s.identify))
	mux.Handle("GET /about", handler(s.about))
	mux.Handle("GET /catalog", handler(searchCatalog))
	mux.Handle("GET /thumbnail", handler(thumbnail))
	return mux
}

// The system's own table can be wrong, and a browser refuses a module of the wrong type.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(r.PathValue("name"), "index.html")
	content, err := fs.ReadFile(embedded, "page/"+name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	_, _ = w.Write(content)
}

// handler answers a request. Its error, which must come before any output, is
// sent for the page to show.
type handler func(http.ResponseWriter, *http.Request) error

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := h(w, r)
	if err == nil {
		return
	}
	code := http.StatusBadRequest
	if errors.Is(err, pattern.ErrTooLarge) || errors.Is(err, budget.ErrOutOfMemory) {
		code = http.StatusRequestEntityTooLarge
	}
	w.Header().Del("Content-Disposition")
	http.Error(w, explain(err), code)
}

// explain returns an error as the page shows it.
func explain(err error) string {
	text := shorten(err.Error(), 2*maxLabel)
	if errors.Is(err, budget.ErrOutOfMemory) && !strings.Contains(text, "--memory") {
		text += "; start life serve with more --memory"
	}
	return text
}

func writeJSON(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(value)
}

// turn lets one request at a time use a share of the memory.
type turn chan struct{}

func (t turn) take(h handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		select {
		case t <- struct{}{}:
		case <-r.Context().Done():
			return r.Context().Err()
		}
		defer func() { <-t }()
		return h(w, r)
	}
}

// limitConnections returns a hook that closes each connection past the limit.
// Sockets leave its count, and have their own.
func limitConnections() func(net.Conn, http.ConnState) {
	var open atomic.Int32
	return func(conn net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			if open.Add(1) > maxConnections {
				conn.Close()
			}
		case http.StateClosed, http.StateHijacked:
			open.Add(-1)
		}
	}
}

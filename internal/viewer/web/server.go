// Package web is the HTTP server of "life serve". It serves the files of the
// package page, and carries the page's commands and requests to the package
// backend, which holds all the state.
//
// Every request passes guard.go first. socket.go carries commands and frames,
// and routes.go everything else. No request names a path on the server: files
// arrive as request bodies and leave as responses.
package web

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/boundless-life/life/internal/viewer/backend"
)

// These limits keep one client from using up the server. They are round numbers.
const (
	// maxConnections is far above the six that a browser opens to one host.
	maxConnections = 128
	// maxHeaderBytes has room for the address of a paste, whose two coordinates may
	// have 20,000 digits each.
	maxHeaderBytes = 1 << 17
	headerTime     = 10 * time.Second
	idleTime       = time.Minute
)

// Options say what a server shows. Listen sets their MemoryAdvice.
type Options = backend.Options

// Server serves one backend on one listener.
type Server struct {
	listener net.Listener
	guard    *guard
	backend  *backend.Backend
}

// Listen binds to an address, such as "127.0.0.1:0". Call Serve next.
func Listen(address string, o Options) (*Server, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	o.MemoryAdvice = "start life serve with more --memory"
	return &Server{listener: listener, guard: newGuard(address, listener.Addr()), backend: backend.New(context.Background(), o)}, nil
}

// Exposed reports whether other machines can connect.
func (s *Server) Exposed() bool { return !s.listener.Addr().(*net.TCPAddr).IP.IsLoopback() }

// Serve answers until ctx ends, and then returns ctx's error.
func (s *Server) Serve(ctx context.Context) error {
	defer s.backend.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	server := &http.Server{
		Handler:           s.guard.protect(s.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ConnState:         limitConnections(),
		ReadHeaderTimeout: headerTime,
		IdleTimeout:       idleTime,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          log.New(io.Discard, "", 0),
	}
	context.AfterFunc(ctx, func() { server.Close() })
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return ctx.Err()
}

// limitConnections returns a hook that closes each connection past the limit.
// A connection stops counting when it becomes a WebSocket, since the backend limits those.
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

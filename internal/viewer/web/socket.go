package web

import (
	"context"
	"net/http"

	"github.com/coder/websocket"

	"github.com/boundless-life/life/internal/viewer/backend"
)

// page/server.js repeats otherSession, and page/connection.js maxMessage.
const (
	// maxMessage has room for the longest command: a stroke of 15,000 cells, at
	// up to 16 bytes each.
	maxMessage = 1 << 18
	// otherSession tells a tab that it was showing an earlier server on the same
	// port. It is the first close code that RFC 6455 leaves to applications.
	otherSession websocket.StatusCode = 4000
)

// socket carries one tab's commands and frames over a WebSocket.
func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	release, err := s.backend.ReserveTab()
	if err != nil {
		http.Error(w, "Too many pages are open.", http.StatusServiceUnavailable)
		return
	}
	defer release()
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has already answered the request
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(maxMessage)
	if id := r.URL.Query().Get("session"); id != "" && id != s.backend.ID() {
		_ = socket.Close(otherSession, "life serve has been started again")
		return
	}

	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	tab := s.backend.Connect(r.URL.Query().Get("page"))
	go func() {
		defer cancel()
		receiveCommands(ctx, socket, tab)
	}()
	sendFrames(ctx, socket, tab)
}

// receiveCommands returns when the socket closes, or a message is not a command.
func receiveCommands(ctx context.Context, socket *websocket.Conn, tab *backend.Connection) {
	for {
		_, message, err := socket.Read(ctx)
		if err != nil {
			return
		}
		if err := tab.Receive(message); err != nil {
			_ = socket.Close(websocket.StatusPolicyViolation, err.Error())
			return
		}
	}
}

// sendFrames returns when the socket closes or ctx ends.
func sendFrames(ctx context.Context, socket *websocket.Conn, tab *backend.Connection) {
	for {
		frame, err := tab.NextFrame(ctx)
		if err != nil {
			return
		}
		if err := socket.Write(ctx, websocket.MessageBinary, frame); err != nil {
			return
		}
	}
}

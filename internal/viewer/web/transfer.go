package web

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/boundless-life/life"
)

const (
	// maxUpload is a round number. A larger file can still be named on the command line.
	maxUpload = 256 << 20
	// The backend reads one file at a time and writes one, so a client that stalls is cut
	// off after transferTime. That is enough for maxUpload at 1 MB a second. The time
	// counts from the first byte, so that waiting for another transfer is no part of it.
	transferTime = 5 * time.Minute
)

var errUploadTooLong = fmt.Errorf("%w: it is over %d MiB; compress it, or name it after 'life serve'", life.ErrTooLarge, maxUpload>>20)

// upload reads a request's body within maxUpload and transferTime.
type upload struct {
	w        http.ResponseWriter
	body     io.Reader
	expected bool // the request has a body
	tooLong  bool // the request has announced more than maxUpload
	started  bool
}

func newUpload(w http.ResponseWriter, r *http.Request) *upload {
	return &upload{w: w, body: http.MaxBytesReader(w, r.Body, maxUpload), expected: r.ContentLength != 0, tooLong: r.ContentLength > maxUpload}
}

func (u *upload) Read(p []byte) (int, error) {
	if u.tooLong {
		return 0, errUploadTooLong
	}
	if !u.started {
		u.started = true
		_ = http.NewResponseController(u.w).SetReadDeadline(time.Now().Add(transferTime))
	}
	n, err := u.body.Read(p)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		err = errUploadTooLong
	}
	return n, err
}

// drain discards the rest of the body. A browser that is cut off while it is
// still sending does not show the answer.
func (u *upload) drain() {
	if u.expected {
		_, _ = io.Copy(io.Discard, u)
	}
}

// download writes a response's body within transferTime.
type download struct {
	w       http.ResponseWriter
	started bool
}

func (d *download) Write(p []byte) (int, error) {
	if !d.started {
		d.started = true
		_ = http.NewResponseController(d.w).SetWriteDeadline(time.Now().Add(transferTime))
	}
	return d.w.Write(p)
}

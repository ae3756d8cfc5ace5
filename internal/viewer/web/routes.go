package web

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"path"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/viewer/backend"
	"github.com/boundless-life/life/internal/viewer/page"
)

// routes returns the handler of every route. docs/browser.md describes them.
func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", servePage)
	mux.HandleFunc("GET /{name}", servePage)
	mux.HandleFunc("GET /socket", s.socket)
	for _, name := range []string{"open", "paste", "add", "open-link"} {
		mux.Handle("POST /"+name, s.answer(name))
	}
	for _, name := range []string{"copy", "save", "share", "identify", "about", "catalog", "thumbnail"} {
		mux.Handle("GET /"+name, s.answer(name))
	}
	return mux
}

// answer returns the handler that passes one kind of request to the backend. An
// error is sent as text for the page to show.
func (s *Server) answer(name string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := newUpload(w, r)
		var response *download
		request := backend.Request{Name: name, Parameter: r.URL.Query().Get, Body: body}
		err := s.backend.Answer(r.Context(), request, func(h backend.Header) io.Writer {
			body.drain()
			setHeader(w.Header(), h)
			response = &download{w: w}
			return response
		})
		if err == nil {
			return
		}
		if response != nil && response.started {
			panic(http.ErrAbortHandler) // breaks the connection, so that half a file is not taken for the whole
		}
		body.drain()
		code := http.StatusBadRequest
		if errors.Is(err, life.ErrTooLarge) || errors.Is(err, life.ErrOutOfMemory) {
			code = http.StatusRequestEntityTooLarge
		}
		w.Header().Del("Content-Disposition")
		http.Error(w, s.backend.Explain(err), code)
	})
}

func setHeader(header http.Header, h backend.Header) {
	header.Set("Content-Type", h.ContentType)
	if h.FileName != "" {
		header.Set("Content-Disposition", `attachment; filename="`+h.FileName+`"`)
	}
	if len(h.Warnings) > 0 {
		header.Set("Life-Warning", strings.Join(h.Warnings, "; "))
	}
}

// contentTypes stands in for the package mime, which reads the system's table of
// types. That table can be wrong, and a browser refuses a module of the wrong type.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(r.PathValue("name"), "index.html")
	content, err := page.Files.ReadFile(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	_, _ = w.Write(content)
}

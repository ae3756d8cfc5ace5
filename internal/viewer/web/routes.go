package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"image/png"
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
	mux.Handle("POST /open", s.handle(s.open))
	mux.Handle("POST /paste", s.handle(s.paste))
	mux.Handle("GET /copy", s.handle(s.copy))
	mux.Handle("GET /save", s.handle(s.save))
	mux.Handle("GET /identify", s.handle(s.identify))
	mux.Handle("GET /about", s.handle(s.about))
	mux.Handle("GET /catalog", s.handle(catalog))
	mux.Handle("GET /thumbnail", s.handle(thumbnail))
	return mux
}

// handle adapts a handler that returns an error, which it must do before any
// output. The error is sent as text for the page to show.
func (s *Server) handle(h func(http.ResponseWriter, *http.Request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := h(w, r)
		if err == nil {
			return
		}
		code := http.StatusBadRequest
		if errors.Is(err, life.ErrTooLarge) || errors.Is(err, life.ErrOutOfMemory) {
			code = http.StatusRequestEntityTooLarge
		}
		w.Header().Del("Content-Disposition")
		http.Error(w, s.backend.Explain(err), code)
	})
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

func (s *Server) open(w http.ResponseWriter, r *http.Request) error {
	body := newUpload(w, r)
	answer, err := s.backend.Open(r.Context(), body, r.URL.Query().Get("label"))
	body.drain()
	if err != nil {
		return err
	}
	return writeJSON(w, answer)
}

func (s *Server) paste(w http.ResponseWriter, r *http.Request) error {
	body := newUpload(w, r)
	answer, err := s.backend.Paste(r.Context(), body, r.URL.Query().Get("x"), r.URL.Query().Get("y"))
	body.drain()
	if err != nil {
		return err
	}
	return writeJSON(w, answer)
}

func (s *Server) copy(w http.ResponseWriter, r *http.Request) error {
	return s.backend.Copy(r.Context(), func(_ string, warnings []string) io.Writer {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.Header().Set("Life-Warning", strings.Join(warnings, "; "))
		return &download{w: w}
	})
}

func (s *Server) save(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	return s.backend.Save(r.Context(), query.Get("format"), query.Get("theme"), func(name string, warnings []string) io.Writer {
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
		w.Header().Set("Life-Warning", strings.Join(warnings, "; "))
		return &download{w: w}
	})
}

func (s *Server) identify(w http.ResponseWriter, r *http.Request) error {
	report, err := s.backend.Identify(r.Context())
	if err != nil {
		return err
	}
	return writeJSON(w, report)
}

func (s *Server) about(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, s.backend.About())
}

func catalog(w http.ResponseWriter, r *http.Request) error {
	return writeJSON(w, backend.SearchCatalog(r.URL.Query().Get("word")))
}

func thumbnail(w http.ResponseWriter, r *http.Request) error {
	picture, err := backend.Thumbnail(r.URL.Query().Get("name"))
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "private, max-age=3600")
	return png.Encode(w, picture)
}

func writeJSON(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(value)
}

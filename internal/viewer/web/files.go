package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/render"
)

const (
	maxUpload = 256 << 20
	// A page that stalls in a transfer gives up its turn after this long.
	transferTime = 5 * time.Minute
	// The cells that may go to the clipboard: about 20 MB of RLE.
	maxCopy = 10_000_000
)

// opened is the answer to a file or a paste.
type opened struct {
	Opened   bool     `json:"opened"` // rather than laid over the pattern
	Warnings []string `json:"warnings,omitempty"`
}

// open shows the pattern in the body. The label is only a word to call it by.
func (s *Server) open(w http.ResponseWriter, r *http.Request) error {
	label := shorten(r.URL.Query().Get("label"), maxLabel)
	doc, err := s.read(w, r)
	if err == nil {
		err = s.session.change(func() error { return s.session.open(labeled(doc.Pattern, label)) })
	}
	if err != nil {
		return fmt.Errorf("cannot open %s: %w", cmp.Or(label, "the text"), err)
	}
	return writeJSON(w, opened{true, doc.Warnings})
}

// labeled calls a pattern that has no name after its file.
func labeled(p pattern.Pattern, file string) pattern.Pattern {
	file = strings.TrimSuffix(format.Clean(file), ".gz")
	return p.WithName(cmp.Or(p.Name(), strings.TrimSuffix(file, path.Ext(file))))
}

// paste lays the pattern in the body about the cell (x, y).
func (s *Server) paste(w http.ResponseWriter, r *http.Request) error {
	var x, y integer
	query := r.URL.Query()
	if err := cmp.Or(x.UnmarshalText([]byte(query.Get("x"))), y.UnmarshalText([]byte(query.Get("y")))); err != nil {
		return err
	}
	doc, err := s.read(w, r)
	answer := opened{Warnings: doc.Warnings}
	if err == nil {
		err = s.session.change(func() (err error) {
			answer.Opened, err = s.session.paste(doc.Pattern, x.value(), y.value())
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("cannot paste that: %w", err)
	}
	return writeJSON(w, answer)
}

func (s *Server) read(w http.ResponseWriter, r *http.Request) (format.Document, error) {
	tooLong := fmt.Errorf("%w: it is over %d MiB; compress it, or name it after 'life serve'", pattern.ErrTooLarge, maxUpload>>20)
	if r.ContentLength > maxUpload {
		return format.Document{}, tooLong
	}
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(transferTime))
	body := http.MaxBytesReader(w, r.Body, maxUpload)
	doc, err := format.Read(body, format.ReadOptions{Memory: s.share.Memory})
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return doc, tooLong
	}
	// A browser that is cut off while it sends does not show the answer.
	_, _ = io.Copy(io.Discard, body)
	return doc, err
}

// copy answers with the selection as RLE, or with the whole pattern if there is none.
func (s *Server) copy(w http.ResponseWriter, _ *http.Request) error {
	p, _ := s.session.selected()
	if p.Mass() > maxCopy {
		return fmt.Errorf("%w for the clipboard: %s cells, where the limit is %s; select fewer, or save a file",
			pattern.ErrTooLarge, count.Short(p.Population()), count.FormatInt(maxCopy))
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	return writePattern(w, p, format.RLE)
}

// save answers with the pattern shown, as a file to download.
func (s *Server) save(w http.ResponseWriter, r *http.Request) error {
	p, extension := s.session.player.State().Pattern, r.URL.Query().Get("format")
	options := render.Options{Run: s.share}
	if r.URL.Query().Get("theme") == "dark" {
		options.Theme = render.Dark
	}
	as := func(f format.Format) handler {
		return s.files.take(func(w http.ResponseWriter, _ *http.Request) error { return writePattern(w, p, f) })
	}
	write, known := map[string]handler{
		"rle": as(format.RLE), "mc": as(format.Macrocell), "json": as(format.JSON),
		"png": s.files.take(func(w http.ResponseWriter, _ *http.Request) error {
			return render.PNG(w, life.Pattern(p), options)
		}),
		"gif": s.runs.take(func(w http.ResponseWriter, r *http.Request) error {
			return render.GIF(r.Context(), w, life.Pattern(p), withinMemory(options))
		}),
	}[extension]
	if !known {
		return fmt.Errorf("there is no format %.40q", extension)
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", `attachment; filename="`+fileStem(p)+"."+extension+`"`)
	return write(w, r)
}

func writePattern(w http.ResponseWriter, p pattern.Pattern, f format.Format) error {
	warnings, err := format.Check(p, f)
	if errors.Is(err, pattern.ErrTooLarge) && f != format.Macrocell {
		// The advice that follows is for the command line.
		reason, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), pattern.ErrTooLarge.Error()), "; ")
		return fmt.Errorf("%w%s; save it as Macrocell", pattern.ErrTooLarge, reason)
	}
	w.Header().Set("Life-Warning", strings.Join(warnings, "; "))
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(transferTime))
	return format.Write(w, p, f)
}

// withinMemory splits the memory between an animation's engine and its frames,
// which are all held at a byte a pixel, and makes them smaller if it must.
func withinMemory(o render.Options) render.Options {
	const mostFrames, usualSide = 500, 720
	o.Run.Memory /= 2
	if side := int(math.Sqrt(float64(o.Run.Memory / mostFrames))); side < usualSide {
		o.Width, o.Height = side, side
	}
	return o
}

// fileStem returns a name such as "gosper-glider-gun-120", which is safe on any system.
func fileStem(p pattern.Pattern) string {
	const longest = 60
	name := regexp.MustCompile("[^a-z0-9]+").ReplaceAllString(strings.ToLower(shorten(p.Name(), longest)), "-")
	name = cmp.Or(strings.Trim(name, "-"), "pattern")
	if generation := p.Generation(); generation.Sign() > 0 && generation.IsInt64() {
		name += "-" + generation.String()
	}
	return name
}

package web

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/internal/count"
)

// How much of a pattern's own text is shown, in bytes.
const maxLabel, maxNotes = 400, 20_000

// report is what the side panel shows.
type report struct {
	Title   string      `json:"title"`
	Summary string      `json:"summary,omitempty"`
	Rows    [][2]string `json:"rows"`
	Notes   string      `json:"notes,omitempty"`
}

func (r *report) add(label, value string) { r.Rows = append(r.Rows, [2]string{label, value}) }

// about answers with what life info would tell.
func (s *Server) about(w http.ResponseWriter, _ *http.Request) error {
	state := s.session.player.State()
	p := state.Pattern
	r := report{Title: cmp.Or(shorten(p.Name(), maxLabel), "Untitled"), Notes: shorten(strings.Join(p.Comments(), "\n"), maxNotes)}
	r.add("Rule", p.Rule().String())
	r.add("Generation", count.Short(p.Generation()))
	r.add("Population", count.Short(p.Population()))
	if box := p.Bounds(); !p.Empty() {
		r.add("Size", count.Short(box.Width)+" × "+count.Short(box.Height))
		r.add("Top left", "x "+count.Short(box.X)+", y "+count.Short(box.Y))
	}
	if state.Engine != "" {
		r.add("Engine", state.Engine)
	}
	return writeJSON(w, r)
}

// identify answers with what life identify would tell of the selection, or else of the whole pattern.
func (s *Server) identify(w http.ResponseWriter, r *http.Request) error {
	p, whole := s.session.selected()
	result, err := identify.Pattern(r.Context(), life.Pattern(p), identify.Options{Run: s.share})
	if err != nil {
		return err
	}
	answer := report{Title: cmp.Or(result.Name, "Identify"), Rows: [][2]string{}}
	answer.Summary, answer.Notes, _ = strings.Cut(shorten(result.String(), maxNotes), "\n")
	if !whole {
		answer.add("Looked at", "the selection alone")
	} else if p.Generation().Sign() > 0 {
		answer.add("Counted from", "generation "+count.Short(p.Generation()))
	}
	return writeJSON(w, answer)
}

// shorten cuts text that is over so many bytes.
func shorten(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "…"
}

package backend

import (
	"cmp"
	"context"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/viewer/info"
)

// Report is what the side panel shows.
type Report struct {
	Title   string      `json:"title"`
	Summary string      `json:"summary,omitempty"`
	Rows    [][2]string `json:"rows"`
	Notes   string      `json:"notes,omitempty"`
}

func (r *Report) add(label, value string) { r.Rows = append(r.Rows, [2]string{label, value}) }

// About returns what "life info" says of the pattern shown, and the engine that ran it.
func (b *Backend) About() Report {
	state := b.State()
	p := state.Pattern
	r := Report{Title: cmp.Or(shorten(p.Name(), maxName), "Untitled"), Notes: shorten(strings.Join(p.Comments(), "\n"), maxNotes)}
	// The name is the title, so it needs no row.
	for _, row := range info.Rows(p.WithName(""), count.Short) {
		r.add(row.Label, row.Value)
	}
	if state.Engine != "" {
		r.add("Engine", state.Engine)
	}
	return r
}

// Identify returns what "life identify" says of the selection, or else of the whole pattern.
func (b *Backend) Identify(ctx context.Context) (r Report, err error) {
	err = b.memory.runs.do(ctx, func(o life.Options) error {
		p, whole := b.selected()
		result, err := identify.Pattern(ctx, p, identify.Options{Run: o})
		if err != nil {
			return err
		}
		r = Report{Title: cmp.Or(result.Name, "Identify"), Rows: [][2]string{}}
		r.Summary, r.Notes, _ = strings.Cut(shorten(result.String(), maxNotes), "\n")
		if !whole {
			r.add("Looked at", "the selection alone")
		} else if p.Generation().Sign() > 0 {
			r.add("Counted from", "generation "+count.Short(p.Generation()))
		}
		return nil
	})
	return r, err
}

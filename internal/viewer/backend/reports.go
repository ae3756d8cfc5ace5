package backend

import (
	"cmp"
	"context"
	"math/big"
	"regexp"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/viewer/info"
)

// report is what the side panel shows.
type report struct {
	Title   string      `json:"title"`
	Summary string      `json:"summary,omitempty"`
	Rows    [][2]string `json:"rows"`
	Notes   string      `json:"notes,omitempty"`
	Objects *objectList `json:"objects,omitempty"`
}

func (r *report) add(label, value string) { r.Rows = append(r.Rows, [2]string{label, value}) }

// about returns what "life info" says of the pattern shown, with every digit, and
// the engine that ran it.
func (b *Backend) about(ctx context.Context) report {
	state := b.State()
	p := state.Pattern
	r := report{Title: cmp.Or(shorten(p.Name(), maxName), "Untitled"), Notes: shorten(strings.Join(p.Comments(), "\n"), maxNotes)}
	// The name is the title, so it needs no row.
	rows := info.Rows(p.WithName(""), count.Format)
	if p.Rule().States() > 2 {
		rows = append(rows, b.stateRows(ctx, p)...)
	}
	for _, row := range rows {
		r.add(row.Label, row.Value)
	}
	if state.Engine != "" {
		r.add("Engine", state.Engine)
	}
	return r
}

// stateRows returns the count of each state, or else one row that says why there is none.
func (b *Backend) stateRows(ctx context.Context, p life.Pattern) (rows []info.Row) {
	err := b.memory.writing.do(ctx, func(o life.Options) error {
		counts, err := p.CountStates(ctx, o)
		rows = info.StateRows(counts, count.Format)
		return err
	})
	if err != nil {
		return []info.Row{{Label: "States", Value: "not counted: " + b.Explain(err)}}
	}
	return rows
}

// identify returns what "life identify" says of the selection, or else of the whole
// pattern, and where its objects are.
func (b *Backend) identify(ctx context.Context) (r report, err error) {
	err = b.memory.runs.do(ctx, func(o life.Options) error {
		state := b.State()
		result, err := identify.Pattern(ctx, state.Selected(), identify.Options{Run: o})
		if err != nil {
			return err
		}
		generation := state.Pattern.Generation()
		r = report{Title: cmp.Or(result.Name, "Identify"), Rows: [][2]string{}}
		r.Summary, r.Notes, _ = strings.Cut(shorten(countedFrom(generation, result.String()), maxNotes), "\n")
		if state.Selection != nil {
			r.add("Looked at", "the selection alone, at generation "+count.Short(generation))
		} else if generation.Sign() > 0 {
			r.add("Looked at", "generation "+count.Short(generation))
		}
		// The board can show the objects that a pattern settles into only if nothing else interferes.
		var later int64
		if result.Fate == identify.Settles && state.Selection == nil && !state.EditsAhead {
			later = result.Lifespan
		}
		r.Objects = listObjects(ctx, state.SelectedInPlace(), later, result, o)
		return ctx.Err()
	})
	return r, err
}

// countedFrom renumbers the generations in the sentences of an [identify.Result], which
// count from the pattern that was identified, to agree with the page's counter.
func countedFrom(start *big.Int, sentences string) string {
	if start.Sign() > 0 {
		// What holds from the first generation that was looked at may have begun earlier.
		sentences = strings.Replace(sentences, " at generation 0", " by generation 0", 1)
	}
	const word = "generation "
	return regexp.MustCompile(word+`\d+`).ReplaceAllStringFunc(sentences, func(match string) string {
		n, _ := new(big.Int).SetString(match[len(word):], 10)
		return word + count.Short(n.Add(n, start))
	})
}

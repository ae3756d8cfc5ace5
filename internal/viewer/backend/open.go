package backend

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/quote"
)

// opened is the answer to opening or pasting a pattern.
type opened struct {
	// Opened is false if the cells were added to the pattern shown.
	Opened   bool     `json:"opened"`
	Warnings []string `json:"warnings,omitempty"`
}

// openFile reads a pattern and shows it. The label is the file's name, or "". It is
// used only in messages, and as the name of a pattern that has none.
func (b *Backend) openFile(ctx context.Context, r io.Reader, label string) (opened, error) {
	label = shorten(label, maxName)
	answer, err := b.read(ctx, r, func(p life.Pattern) (opened, error) { return opened{Opened: true}, b.open(namedAfterFile(p, label)) })
	if err != nil {
		return opened{}, fmt.Errorf("cannot open %s: %w", cmp.Or(label, "the text"), b.memory.withWholeCap(err))
	}
	return answer, nil
}

// pasteFile reads a pattern and adds it to the one shown, centered on the cell (x, y).
// The coordinates are decimal numbers of any size.
func (b *Backend) pasteFile(ctx context.Context, r io.Reader, x, y string) (opened, error) {
	var cellX, cellY integer
	if err := cmp.Or(cellX.UnmarshalText([]byte(x)), cellY.UnmarshalText([]byte(y))); err != nil {
		return opened{}, err
	}
	answer, err := b.read(ctx, r, func(p life.Pattern) (opened, error) { return b.paste(p, cellX.value(), cellY.value()) })
	if err != nil {
		return opened{}, fmt.Errorf("cannot paste that: %w", b.memory.withWholeCap(err))
	}
	return answer, nil
}

// read reads a pattern, and passes it to use under the lock.
func (b *Backend) read(ctx context.Context, r io.Reader, use func(life.Pattern) (opened, error)) (answer opened, err error) {
	err = b.memory.reading.do(ctx, func(o life.Options) error {
		doc, err := life.ReadOptions{Memory: o.Memory, KeepMarks: true}.Read(ctx, r)
		if err != nil {
			return err
		}
		b.change(func() { answer, err = use(doc.Pattern) })
		answer.Warnings = append(doc.Warnings, answer.Warnings...)
		return err
	})
	return answer, err
}

// namedAfterFile gives a pattern that has no name the name of its file, without the extension.
func namedAfterFile(p life.Pattern, file string) life.Pattern {
	file = strings.TrimSuffix(quote.Clean(file), ".gz")
	return p.WithName(cmp.Or(p.Name(), strings.TrimSuffix(file, path.Ext(file))))
}

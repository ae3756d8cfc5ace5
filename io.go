package life

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/pattern"
)

// Format is a file format that a pattern can be written in. Its value is the
// name that the life command takes.
type Format string

// The formats. RLE and Macrocell keep everything about a pattern, and only
// Macrocell can hold one that has too many cells to list.
const (
	JSON      Format = "json"    // a matrix of 0 and 1, on one line
	Grid      Format = "grid"    // rows of the digits 0 and 1
	CSV       Format = "csv"     // the same with commas, for a spreadsheet
	RLE       Format = "rle"     // runs of cells, as in bo$2bo$3o!
	Plaintext Format = "cells"   // rows of . and O, with the name and comments
	Life105   Format = "life105" // placed blocks of . and *, with the rule and comments
	Life106   Format = "life106" // the coordinates of each live cell
	Macrocell Format = "mc"      // Golly's tree, in which repeated parts are written once
	Apgcode   Format = "apgcode" // the canonical code of a still life, oscillator or spaceship
)

// Read reads a pattern to the end of r. It knows the format by the content:
// any [Format] or MCell, also inside gzip or a zip archive. A file in a History
// or Super rule gives its live cells in the base rule. Names and comments come
// back as UTF-8 without control characters.
//
// Bad input gives a [*SyntaxError], [ErrUnsupportedRule] or [ErrTooLarge]. The
// limits are in docs/formats.md.
func Read(r io.Reader) (Pattern, error) {
	doc, err := format.Read(r, format.ReadOptions{})
	return Pattern(doc.Pattern), err
}

// ReadFile is [Read] for a file. Its errors name the file.
func ReadFile(path string) (Pattern, error) {
	file, err := os.Open(path)
	if err != nil {
		return Pattern{}, err
	}
	defer file.Close()
	p, err := Read(file)
	if err != nil {
		return Pattern{}, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

// Parse is [Read] for text, such as "bo$2bo$3o!", "[[1,1,1]]" or "xq4_153".
func Parse(text string) (Pattern, error) { return Read(strings.NewReader(text)) }

// Write writes p to w, leaving out what the format cannot hold. If p is too
// large for the format, it writes nothing and fails with [ErrTooLarge]. [Apgcode]
// runs p to find its period, and fails if it has none.
func (p Pattern) Write(w io.Writer, f Format) error {
	apgcode := func(p pattern.Pattern) (string, error) { return object.Apgcode(context.Background(), p) }
	return format.WriteOptions{Apgcode: apgcode}.Write(w, p.tree(), format.Format(f))
}

// String returns p as RLE, which [Parse] reads. If that would be long, with over
// 10,000 cells or 64 KiB, it returns one line that describes p instead.
func (p Pattern) String() string { return format.Brief(p.tree()) }

// MarshalText returns all of p, so that a Pattern is a string in JSON: as RLE,
// or as Macrocell if it has over a million cells or is too wide for RLE.
func (p Pattern) MarshalText() ([]byte, error) {
	var text bytes.Buffer
	if p.tree().Mass() <= 1e6 && p.Write(&text, RLE) == nil {
		return text.Bytes(), nil
	}
	err := p.Write(&text, Macrocell)
	return text.Bytes(), err
}

// UnmarshalText sets p to what [Parse] reads. After an error p is unchanged.
func (p *Pattern) UnmarshalText(text []byte) error {
	parsed, err := Read(bytes.NewReader(text))
	if err == nil {
		*p = parsed
	}
	return err
}

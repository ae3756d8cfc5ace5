package life

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/boundless-life/life/internal/analysis/catalog"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/rule"
)

// Read reads a pattern to the end of r. It knows the format by the content:
// any [Format] or MCell, also inside gzip or a zip archive. It also reads a matrix as
// programs write or print it, a picture of two symbols and a list of coordinates,
// pasted with or without a Markdown fence or the like. A file in a Super rule gives its
// live cells in the base rule, and so does one in a History rule unless it has cells in
// state 6; see [ReadOptions.KeepMarks]. Names and comments come back as UTF-8 without
// control characters.
//
// Bad input gives a [*SyntaxError], [*OffGridError], [ErrUnsupportedRule] or
// [ErrTooLarge]. The limits are in docs/formats.md. [ReadOptions.Read] also
// returns warnings, and can be canceled.
func Read(r io.Reader) (Pattern, error) {
	doc, err := ReadOptions{}.Read(context.Background(), r)
	return doc.Pattern, err
}

// ReadFile is [Read] for a file. Its errors name the file.
func ReadFile(path string) (Pattern, error) {
	doc, err := ReadOptions{}.ReadFile(context.Background(), path)
	return doc.Pattern, err
}

// Parse is [Read] for text, such as "bo$2bo$3o!", "[[1,1,1]]" or "xq4_153".
func Parse(text string) (Pattern, error) { return Read(strings.NewReader(text)) }

// UnmarshalText sets p to what [Parse] reads, but with [ReadOptions.KeepMarks], so that
// it undoes [Pattern.MarshalText] in every rule. After an error p is unchanged.
func (p *Pattern) UnmarshalText(text []byte) error {
	doc, err := ReadOptions{KeepMarks: true}.Read(context.Background(), bytes.NewReader(text))
	if err == nil {
		*p = doc.Pattern
	}
	return err
}

// ReadOptions changes how a pattern is read. Its zero value reads as [Read] does.
type ReadOptions struct {
	// Rule, if not nil, replaces the file's rule, which then need not be a
	// supported one. A file without a position is centered on Rule's bounded grid.
	// A History file keeps its marks in any History rule.
	Rule *Rule
	// KeepMarks reads a History file in its own rule, with all its states. Without it and
	// without Rule, such a file gives its live cells in the two-state rule, and a warning if
	// it had marks. A file with state 6 always keeps its marks, since that state kills its neighbors.
	KeepMarks bool
	// Memory, if above 0, is about the most bytes that reading may take. A
	// larger pattern gives a [*MemoryError].
	Memory int64
	// Live, if not empty, has the characters that stand for a live cell in a picture,
	// a grid or a matrix. All others are then dead. It is needed only where two symbols
	// could each be the live one, such as O and X. Formats such as RLE ignore it.
	Live string
}

// Document is a pattern together with what reading it found out.
type Document struct {
	Pattern Pattern
	// Format is the format of the input. It is [JSON] for any matrix in brackets, [Plaintext]
	// for any picture, [Life106] for any coordinates, [Grid] for CSV too, and "mcell"
	// for MCell, which cannot be written.
	Format Format
	// Warnings say what was doubtful or was dropped, such as an RLE's missing "!".
	Warnings []string
	// Width and Height are the size of the matrix or picture that was read, dead margins
	// included. Its top-left cell is at (0, 0), unless the rule has a bounded grid. For an RLE
	// without a position they are what its header states, rightly or not. Otherwise both are 0.
	Width, Height int64
	// Line is the line of the stream on which the pattern starts, from 1. Only
	// [ReadOptions.ReadEach] sets it.
	Line int

	checkpoint string // see WriteOptions.checkpoint
}

// Read is [Read] with options and warnings. It stops with ctx's error when ctx
// ends, although it cannot interrupt a call of r.Read that is waiting for input.
func (o ReadOptions) Read(ctx context.Context, r io.Reader) (Document, error) {
	doc, err := format.Read(ctx, r, o.internal())
	return newDocument(doc), err
}

// ReadEach reads a stream of patterns: RLEs and macrocell files one after another, and
// apgcodes and matrices of one line each, mixed at will. Its memory does not grow with their
// number, and Memory applies to one at a time.
//
// A bad pattern gives an error that names its line, with a Document that has only
// its Line, and the stream goes on. If the stream itself fails, or ctx ends, that
// error comes last, with Line 0.
func (o ReadOptions) ReadEach(ctx context.Context, r io.Reader) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		for doc, err := range format.ReadEach(ctx, r, o.internal()) {
			if !yield(newDocument(doc), err) {
				return
			}
		}
	}
}

func (o ReadOptions) internal() format.ReadOptions {
	return format.ReadOptions{Rule: (*rule.Rule)(o.Rule), KeepMarks: o.KeepMarks, Live: o.Live, Budget: fileBudget(o.Memory)}
}

func newDocument(doc format.Document) Document {
	return Document{
		Pattern: Pattern(doc.Pattern), Format: Format(doc.Format), Warnings: doc.Warnings,
		Width: doc.Width, Height: doc.Height, Line: doc.Line, checkpoint: doc.Checkpoint,
	}
}

// ReadFile is [ReadOptions.Read] for a file. Its errors name the file.
func (o ReadOptions) ReadFile(ctx context.Context, path string) (Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return Document{}, err
	}
	defer file.Close()
	doc, err := o.Read(ctx, file)
	if err != nil {
		return Document{}, fmt.Errorf("%s: %w", path, err)
	}
	return doc, nil
}

// Lookup returns the pattern that a person means by a short text: a built-in
// name such as "glider", or the cells themselves as a matrix, coordinates, an RLE that
// ends in "!", an apgcode, or several lines in any format. It opens no file. Any other
// text, such as a bare word or number, gives an [*UnknownNameError].
//
// Unlike [Named], Lookup adds no comments to a built-in pattern.
func (o ReadOptions) Lookup(ctx context.Context, text string) (Document, error) {
	if entry, ok := catalog.Lookup(text); ok {
		return o.readBuiltIn(ctx, entry)
	}
	if format.IsLiteral(text) {
		return o.Read(ctx, strings.NewReader(text))
	}
	// The text may be the name of a missing file, such as glider.rle.
	stem := strings.TrimSuffix(text, filepath.Ext(text))
	return Document{}, &UnknownNameError{Name: text, Suggestions: catalog.Suggest(stem)}
}

func (o ReadOptions) readBuiltIn(ctx context.Context, entry catalog.Entry) (Document, error) {
	if o.Rule == nil && entry.Rule != "" {
		own, err := ParseRule(entry.Rule)
		if err != nil {
			return Document{}, err
		}
		o.Rule = &own
	}
	o.Live = ""
	doc, err := o.Read(ctx, strings.NewReader(entry.Source()))
	if err != nil {
		return Document{}, err
	}
	return Document{Pattern: doc.Pattern.WithName(entry.Name), Format: RLE}, nil
}

// fileBudget returns the budget for the Memory of [ReadOptions] or [WriteOptions].
func fileBudget(memory int64) *budget.Budget {
	if memory <= 0 {
		return nil
	}
	return budget.New(memory)
}

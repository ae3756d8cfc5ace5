package format

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// ReadOptions changes how a file is read. Its zero value changes nothing.
type ReadOptions struct {
	// Rule replaces the file's own, which then need not be a supported one.
	Rule *rule.Rule
	// KeepMarks reads a History file in its own rule. See states.go.
	KeepMarks bool
	// Live has the symbols that are live in a picture or a matrix. If it is "", they are inferred.
	Live string
	// Budget limits the memory that reading takes. All of it is released when
	// [Read] returns, so a caller that keeps the pattern must account for that.
	Budget *budget.Budget
}

// Document is a pattern together with what reading it found out.
type Document struct {
	Pattern  pattern.Pattern
	Format   Format
	Warnings []string
	// Width and Height are the size of a matrix or a picture, dead margins included, or that
	// in the header of an RLE without a position. Otherwise they are 0.
	Width, Height int64
	// Line is where the pattern starts in a stream. Only [ReadEach] sets it.
	Line int
	// Checkpoint is what [WriteOptions.Checkpoint] was, or "" if the file is no checkpoint.
	Checkpoint string
}

// Read reads a pattern in any format, which it detects from the content. Bad input
// gives a [pattern.SyntaxError], [pattern.OffGridError], [pattern.ErrTooLarge],
// [rule.ErrUnsupported] or [budget.Error]. When ctx ends, Read returns its error.
func Read(ctx context.Context, source io.Reader, options ReadOptions) (Document, error) {
	memory := options.Budget.UpTo(math.MaxInt64)
	defer memory.Close()
	file := newUnpacker(ctx, source, memory)
	doc, err := readUnpacked(ctx, file, options)
	if err != nil {
		// A canceled or failing source looks like a damaged file, so those causes come first.
		return Document{}, cmp.Or(ctx.Err(), file.sourceErr, err)
	}
	return doc, nil
}

func readUnpacked(ctx context.Context, file *unpacker, options ReadOptions) (Document, error) {
	in, err := file.open(file, 0)
	if err != nil {
		return Document{}, err
	}
	return readDocument(ctx, in, options, file.memory)
}

func readDocument(ctx context.Context, in *text, options ReadOptions, memory *budget.Budget) (Document, error) {
	r := &reader{text: in, ruleOverride: options.Rule, keepMarks: options.KeepMarks, states: rule.PlainStates, legend: legend{chosen: options.Live}}
	r.builder.start(ctx, memory)
	r.commentMemory.budget = memory
	err := r.readText()
	if in.err != nil { // The text ended early, which explains any other error.
		return Document{}, in.err
	}
	if r.commentErr != nil {
		return Document{}, fmt.Errorf("the comments are too long: %w", r.commentErr)
	}
	if err != nil {
		return Document{}, atLine(in.line, err)
	}
	return r.finish()
}

// reader is the state that the readers of all formats share. Each takes its input
// from the text, gives its cells to the builder, and fills in what else it finds.
type reader struct {
	*text
	builder
	doc    Document
	sample sample
	legend legend

	tree       pattern.Pattern   // the live cells, if a format makes the tree itself; else they are in the builder
	markTrees  []pattern.Pattern // the same for each plane of the marks
	origin     *[2]*big.Int      // how far to move the cells, if the file gives a position
	frame      frame
	generation *big.Int

	rule         rule.Rule
	hasRule      bool // the file has given one
	stated       statedRule
	ruleOverride *rule.Rule // from ReadOptions
	states       int        // how many cell states the file's own rule has
	keepMarks    bool       // from ReadOptions
	hasMarks     bool       // a state above 1 has been stored
	hasWalls     bool

	name          string
	comments      []string
	commentBytes  int
	commentMemory reservation
	commentErr    error // the comments have not fit in the memory
}

// readText detects the format and runs its reader.
func (r *reader) readText() (err error) {
	r.unwrap()
	r.sample, err = detect(r.text, r.legend.chosen)
	if err != nil {
		return err
	}
	r.readHeading(r.sample.titles)
	r.doc.Format = r.sample.format
	read := r.doc.Format.codec().read
	if r.doc.Format == Life106 && r.sample.signature == "" {
		read = readCoordinateTable
	}
	if err := read(r); err != nil {
		return err
	}
	if err := r.checkLegend(); err != nil {
		return err
	}
	return r.applyStatedRule()
}

func (r *reader) warn(warning string) {
	if !slices.Contains(r.doc.Warnings, warning) {
		r.doc.Warnings = append(r.doc.Warnings, warning)
	}
}

// planes returns the live cells, and then each plane of the marks.
func (r *reader) planes() ([]pattern.Pattern, error) {
	if !r.tree.Empty() || r.markTrees != nil {
		return append([]pattern.Pattern{r.tree}, r.markTrees...), nil
	}
	var planes []pattern.Pattern
	for _, b := range append([]*builder{&r.builder}, r.marks...) {
		plane, err := b.build()
		if err != nil {
			return nil, err
		}
		planes = append(planes, plane)
	}
	return planes, nil
}

// finish puts the document together from what the format's reader has found.
func (r *reader) finish() (Document, error) {
	planes, err := r.planes()
	if err != nil {
		return Document{}, err
	}
	p := r.place(r.withStates(planes))
	if err := p.CheckGrid(); err != nil {
		return Document{}, err
	}
	if r.origin == nil {
		r.doc.Width, r.doc.Height = r.frame.width, r.frame.height
	}
	r.doc.Pattern = p.WithGeneration(r.generation).WithName(r.name).WithComments(r.comments)
	return r.doc, nil
}

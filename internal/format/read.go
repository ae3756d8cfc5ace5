package format

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// ReadOptions changes how a file is read. Its zero value changes nothing.
type ReadOptions struct {
	// Rule replaces the file's own, which then need not be one that we know.
	Rule *rule.Rule
	// Memory, if not 0, is about the most bytes that reading may take. Past it
	// the error is [budget.ErrOutOfMemory].
	Memory int64
	// Budget replaces Memory.
	Budget *budget.Budget
}

// Read is [Read] that stops when ctx ends.
func (o ReadOptions) Read(ctx context.Context, source io.Reader) (Document, error) {
	if o.Budget != nil {
		o.Memory = o.Budget.Free()
	}
	doc, err := Read(contextReader{ctx, source}, o)
	return doc, cmp.Or(ctx.Err(), err)
}

// contextReader fails once its context has ended.
type contextReader struct {
	ctx context.Context
	r   io.Reader
}

func (c contextReader) Read(b []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.r.Read(b)
}

// Document is a pattern and what else its file told.
type Document struct {
	Pattern  pattern.Pattern
	Format   Format
	Warnings []string
	// Checkpoint is what [WriteOptions.Checkpoint] was, or "" if the file is no checkpoint.
	Checkpoint string
}

// Read reads a pattern in any format, known by its content. An error is a
// [pattern.SyntaxError], [pattern.ErrTooLarge] or [rule.ErrUnsupported] where
// one of those is the cause.
func Read(source io.Reader, options ReadOptions) (Document, error) {
	file := &unpacker{file: source, memory: allowance(options.Memory)}
	in, err := file.open(file, 0)
	if err != nil {
		return Document{}, err
	}
	r := &reader{text: in, replacement: options.Rule, states: rule.PlainStates}
	r.sheet.start(file)
	var titles int
	if r.doc.Format, titles, err = detect(in); err == nil {
		for range titles {
			if line, _ := r.nextLine(); len(line) > 0 {
				r.comment(line)
			}
		}
		err = r.doc.Format.codec().read(r)
	}
	if in.err != nil { // it explains whatever else went wrong
		err = in.err
	} else if err != nil {
		err = atLine(in.line, err)
	}
	if err != nil {
		return Document{}, err
	}
	return r.finish()
}

// reader is what the formats share while one of them reads a file.
type reader struct {
	*text
	sheet
	doc Document

	tree       pattern.Pattern // the cells, for a format that does not use the sheet
	origin     *[2]*big.Int    // where the first cell goes, if the file gives a position
	frame      frame           // what to center on a bounded grid, if it does not
	generation *big.Int

	rule        rule.Rule
	replacement *rule.Rule
	states      int  // how many the file's own rule has
	marked      bool // a History or Super mark was dropped

	name         string
	comments     []string
	commentBytes int
}

// frame is the size that a file gives its cells, dead margins included.
type frame struct {
	width, height int64 // 0 to take the box of the live cells
	declared      bool  // by a header, which may be wrong
}

// A lineError is an error that already names its line.
type lineError struct{ error }

func (e lineError) Unwrap() error { return e.error }

// atLine gives an error its line. What is not a refusal is a syntax error.
func atLine(line int, err error) error {
	if _, done := errors.AsType[lineError](err); done || isSyntax(err) {
		return err
	}
	if classified(err) {
		return lineError{fmt.Errorf("line %d: %w", line, err)}
	}
	return &pattern.SyntaxError{Line: line, Err: err}
}

// malformed returns a syntax error that no one line is at fault for.
func malformed(err error) error { return &pattern.SyntaxError{Err: err} }

func isSyntax(err error) bool {
	_, is := errors.AsType[*pattern.SyntaxError](err)
	return is
}

func classified(err error) bool {
	return isSyntax(err) || errors.Is(err, pattern.ErrTooLarge) || errors.Is(err, budget.ErrOutOfMemory) ||
		errors.Is(err, rule.ErrUnsupported)
}

func (r *reader) warn(warning string) {
	if !slices.Contains(r.doc.Warnings, warning) {
		r.doc.Warnings = append(r.doc.Warnings, warning)
	}
}

// setRule takes the file's own rule, which was on the given line.
func (r *reader) setRule(text string, line int) (err error) {
	if r.rule, r.states, err = rule.ParseStates(text); err != nil && r.replacement == nil {
		return atLine(line, err)
	}
	return nil
}

// alive reports whether a cell in the given state lives.
func (r *reader) alive(state int) (bool, error) {
	const boundary = 6
	switch {
	case state < rule.PlainStates:
	case r.states == rule.PlainStates:
		return false, fmt.Errorf("a cell has state %d, but the rule has two states", state)
	case state >= r.states:
		return false, fmt.Errorf("a cell has state %d, but the rule has %d states", state, r.states)
	case state == boundary:
		return false, fmt.Errorf("%w: state 6 of History and Super rules is a boundary that kills its neighbors, "+
			"so the file cannot be run with two states", rule.ErrUnsupported)
	default:
		r.marked = true
	}
	return state%2 == 1, nil
}

// setName takes the first name, and keeps later ones as comments.
func (r *reader) setName(text []byte) {
	if r.name != "" {
		r.comment(text)
		return
	}
	r.name = strings.TrimSpace(Clean(string(text)))
}

// comment keeps what follows a comment's tag. One space is taken to be part of the tag.
func (r *reader) comment(text []byte) {
	const overhead = 16 // of a string, so that empty comments count too
	if r.commentBytes > maxComments {
		return
	}
	if r.commentBytes += len(text) + overhead; r.commentBytes > maxComments {
		r.warn(fmt.Sprintf("comments after the first %d MiB are dropped", maxComments>>20))
		return
	}
	r.comments = append(r.comments, strings.TrimPrefix(Clean(string(text)), " "))
}

// nameOrComment is comment for the formats that give the name as "Name: ...".
func (r *reader) nameOrComment(text []byte) {
	if name, ok := cutFold(text, namePrefix); ok && r.name == "" {
		r.setName(name)
	} else {
		r.comment(text)
	}
}

// isRemark reports whether a trimmed line is a comment in a format that has none of its own.
func isRemark(line []byte) bool { return len(line) > 0 && (line[0] == '#' || line[0] == '!') }

// readRemarks consumes the comments and blank lines above a format that has none of its own.
func (r *reader) readRemarks() {
	for line, ok := r.peekLine(); ok; line, ok = r.peekLine() {
		if line = bytes.TrimSpace(line); len(line) > 0 && !isRemark(line) {
			return
		}
		if len(line) == 0 {
			line, _ = r.peekLine()
			r.skip(min(len(line)+1, glimpse, len(r.unread())))
		} else if line, ok = r.nextLine(); ok {
			r.comment(bytes.TrimSpace(line)[1:])
		} else {
			return
		}
	}
}

const namePrefix = "Name:"

func (r *reader) finish() (Document, error) {
	p := r.tree
	if p.Empty() {
		p = r.canvas.Pattern()
	}
	grid := r.rule.Grid()
	if r.replacement != nil {
		if r.rule = *r.replacement; r.rule.Grid().Bounded() {
			grid = r.rule.Grid()
		}
	}
	if r.origin != nil {
		p = p.Move(r.origin[0], r.origin[1])
	} else if grid.Bounded() {
		p = r.frame.place(p, grid)
	}
	if r.marked {
		r.warn("the History or Super marks are dropped: only the live cells are kept")
	}
	r.doc.Pattern = p.WithRule(r.rule).WithGeneration(r.generation).WithName(r.name).WithComments(r.comments)
	if err := r.doc.Pattern.CheckGrid(); err != nil {
		return Document{}, err
	}
	return r.doc, nil
}

// positioned records that the cells were read with their true coordinates.
func (r *reader) positioned() { r.origin = new([2]*big.Int) }

// place centers the frame on a bounded grid. Like Golly, it takes the whole grid
// for a declared frame that cannot be right.
func (f frame) place(p pattern.Pattern, grid rule.Grid) pattern.Pattern {
	fits := func(side, gridSide int64) bool { return side > 0 && (side <= gridSide || gridSide == 0) }
	if f.declared && (!fits(f.width, grid.Width) || !fits(f.height, grid.Height)) {
		f.width, f.height = grid.Width, grid.Height
	} else if f == (frame{}) {
		return Center(p)
	}
	return p.Move(big.NewInt(-(f.width / 2)), big.NewInt(-(f.height / 2)))
}

// Center returns p moved to the middle of the plane, as a pattern without a
// position is placed on a bounded grid.
func Center(p pattern.Pattern) pattern.Pattern {
	box := p.Bounds()
	back := func(start, side *big.Int) *big.Int { return start.Neg(start.Add(start, side.Rsh(side, 1))) }
	return p.Move(back(box.X, box.Width), back(box.Y, box.Height))
}

package format

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

// ReadEach reads a stream of patterns: RLEs one after another, and apgcodes and matrices
// of one line each. A bad pattern gives an error and a document that has only its Line,
// and the stream goes on. An error of the stream itself comes last, with Line 0.
func ReadEach(ctx context.Context, source io.Reader, options ReadOptions) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		memory := options.Budget.UpTo(math.MaxInt64)
		defer memory.Close()
		file := newUnpacker(ctx, source, memory)
		in, err := file.open(file, 0)
		if err == nil {
			err = foreign(in.peek(peekSize))
		}
		if err == nil {
			s := stream{text: in, entryMemory: reservation{budget: memory}}
			for s.next() && ctx.Err() == nil {
				if !yield(s.readEntry(ctx, options, memory)) {
					return
				}
			}
			err = in.err
		}
		if err = cmp.Or(ctx.Err(), file.sourceErr, err); err != nil {
			yield(Document{}, err)
		}
	}
}

// A stream cuts its text into entries. An entry is one pattern with the comments above it.
type stream struct {
	*text
	entry       []byte
	entryMemory reservation
	firstLine   int // the number of the entry's first line
	patternLine int // the number of its first line that is no comment, or 0 if it has only comments so far
	isRLE       bool
	end         int // entry[end:] is comments that belong to the next entry
}

// next moves to the next entry, and reports whether there is one.
func (s *stream) next() bool {
	s.entry = append(s.entry[:0], s.entry[s.end:]...)
	s.firstLine = s.newlines + 1 - bytes.Count(s.entry, []byte("\n"))
	s.patternLine = 0
	for {
		line, ok := s.peekLine()
		line = bytes.TrimSpace(line)
		if !ok || s.patternLine > 0 && startsEntry(line) {
			return s.patternLine > 0 && (ok || s.err == nil)
		}
		line, ok = s.nextLine()
		if bytes.HasPrefix(line, []byte("```")) {
			line = nil
		}
		if !ok || !s.keep(line) {
			return false
		}
		line = bytes.TrimSpace(line)
		if len(line) == 0 || line[0] == '#' || s.patternLine == 0 && startsFold(line, "rule") {
			continue
		}
		s.end = len(s.entry)
		if s.patternLine == 0 {
			s.patternLine = s.line
			s.isRLE = isRLEHeader(line) || bytes.Contains(line, []byte("$")) && isBareRLE([][]byte{line})
		}
		if !s.isRLE || bytes.Contains(line, []byte("!")) {
			return true
		}
	}
}

// startsEntry reports whether a line cannot continue an RLE, which then lacks its !.
func startsEntry(line []byte) bool {
	return isRLEHeader(line) || isApgcode(line) || bytes.HasPrefix(line, []byte("["))
}

// keep adds a line to the entry. If the entry gets too large, it ends the stream with an error.
func (s *stream) keep(line []byte) bool {
	size := len(s.entry) + len(line)
	err := s.entryMemory.growTo(2 * int64(size))
	if size > maxLine {
		err = tooLarge("one pattern of a stream is over %d MiB", maxLine>>20)
	}
	if err != nil {
		s.err = atLine(s.line, err)
		return false
	}
	s.entry = append(append(s.entry, line...), '\n')
	return true
}

func (s *stream) readEntry(ctx context.Context, options ReadOptions, streamMemory *budget.Budget) (doc Document, err error) {
	memory := streamMemory.UpTo(math.MaxInt64)
	defer memory.Close()
	entry := s.entry[:s.end]
	lastLine := entry[bytes.LastIndexByte(entry[:len(entry)-1], '\n')+1:]
	if s.isRLE || IsLiteral(string(lastLine)) {
		doc, err = readDocument(ctx, textOf(entry, s.firstLine), options, memory)
	} else { // One row of a picture must not pass for a pattern.
		err = fmt.Errorf("expected an RLE, or an apgcode or a matrix on one line, but found %s", excerpt(bytes.TrimSpace(lastLine)))
	}
	doc.Line = s.patternLine
	if syntax, ok := errors.AsType[*pattern.SyntaxError](err); ok {
		syntax.Line = cmp.Or(syntax.Line, doc.Line)
	} else if err != nil {
		err = atLine(doc.Line, err)
	}
	return doc, err
}

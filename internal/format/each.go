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

// ReadEach reads a stream of patterns: RLEs and macrocell files one after another, and apgcodes and
// matrices of one line each. A bad pattern gives an error and a document that has only its Line,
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
				doc, err := s.readEntry(ctx, options, memory)
				if s.failed {
					break
				}
				if !yield(doc, err) {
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
// A long RLE is held only a part at a time, so that it takes no more memory than with [Read].
type stream struct {
	*text
	entry       []byte
	entryMemory reservation
	firstLine   int  // the number of the entry's first line
	patternLine int  // the number of its first line that is no comment, or 0 if it has only comments so far
	hasLines    bool // the pattern is an RLE or a macrocell file, which can take several lines
	inHead      bool // the pattern is a macrocell file, whose comments come below its first line, and no node has come yet
	end         int  // entry[end:] is comments that belong to the next entry
	complete    bool // entry[:end] is the entry's last part
	failed      bool // the stream ended with an error before the entry's last part
	handedOut   int  // how much of entry[:end] the method Read has returned
}

// next moves to the next entry, and reports whether there is one.
func (s *stream) next() bool {
	s.firstLine = s.newlines + 1 - bytes.Count(s.entry[s.end:], []byte("\n"))
	s.patternLine = 0
	s.inHead = false
	return s.nextPart()
}

// nextPart moves to the next part of the entry, and reports whether there is one.
func (s *stream) nextPart() bool {
	s.entry = append(s.entry[:0], s.entry[s.end:]...)
	s.end, s.handedOut = 0, 0
	s.complete = false
	for s.end < largeBuffer {
		line, ok := s.peekLine()
		line = bytes.TrimSpace(line)
		if !ok || s.patternLine > 0 && startsEntry(line) {
			s.complete = s.patternLine > 0 && (ok || s.err == nil)
			return s.complete
		}
		line, ok = s.nextLine()
		if bytes.HasPrefix(line, []byte("```")) || s.patternLine == 0 && isFrameHeading(line) {
			line = nil
		}
		if !ok || !s.keep(line) {
			return false
		}
		line = bytes.TrimSpace(line)
		if len(line) == 0 || line[0] == '#' && !s.inHead || s.patternLine == 0 && startsFold(line, "rule") {
			continue
		}
		s.end = len(s.entry)
		s.inHead = line[0] == '#' || startsFold(line, "[M2]")
		if s.patternLine == 0 {
			s.patternLine = s.line
			s.hasLines = s.inHead || isRLEHeader(line) || bytes.Contains(line, []byte("$")) && isBareRLE([][]byte{line})
		}
		if !s.hasLines || !s.inHead && bytes.Contains(line, []byte("!")) {
			s.complete = true
			break
		}
	}
	return true
}

// Read returns the text of the entry, part after part.
func (s *stream) Read(p []byte) (int, error) {
	if s.handedOut == s.end {
		if s.complete || s.failed {
			return 0, io.EOF
		}
		s.failed = !s.nextPart()
	}
	n := copy(p, s.entry[s.handedOut:s.end])
	s.handedOut += n
	return n, nil
}

// isFrameHeading reports whether a line is like "Generation 12", which stands above each of a run's frames.
func isFrameHeading(line []byte) bool {
	number, found := bytes.CutPrefix(bytes.TrimSpace(line), []byte("Generation "))
	return found && only(number, decimal)
}

// startsEntry reports whether a line cannot continue a macrocell file, or an RLE, which then lacks its !.
func startsEntry(line []byte) bool {
	return isRLEHeader(line) || isApgcode(line) || bytes.HasPrefix(line, []byte("[")) || isFrameHeading(line)
}

// keep adds a line to the entry. If the entry gets too large, it ends the stream with an error.
func (s *stream) keep(line []byte) bool {
	size := len(s.entry) + len(line)
	err := s.entryMemory.growTo(2 * int64(size))
	if size > maxLine {
		err = tooLarge("a line of a stream, with the comments above it, is over %d MiB", maxLine>>20)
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
	switch {
	case !s.complete:
		in := newText(s, &reservation{budget: memory})
		in.line, in.newlines = s.firstLine, s.firstLine-1
		doc, err = readDocument(ctx, in, options, memory)
		_, _ = io.Copy(io.Discard, s) // An error leaves a part of the entry unread.
	case s.hasLines || IsLiteral(string(lastLine)):
		doc, err = readDocument(ctx, textOf(entry, s.firstLine), options, memory)
	default: // One row of a picture must not pass for a pattern.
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

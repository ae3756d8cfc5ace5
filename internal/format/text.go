package format

import (
	"bytes"
	"errors"
	"io"
	"iter"
)

const (
	firstBuffer = 2 << 10  // small input is cheap
	fullBuffer  = 64 << 10 // stays in the cache
	dosEnd      = "\x1a"   // Ctrl-Z, which ends some old files
	doubledCR   = "\r\r"   // before \n, where a program on Windows has added a \r to a \r\n
)

// text is buffered input in which every line ends in \n, whatever it ended in.
// Like a bufio.Scanner it stops at the first error and keeps it.
type text struct {
	source io.Reader
	buffer []byte // buffer[start:] is unread
	start  int
	held   int  // how many \r the source last gave, which a \n may yet follow
	ended  bool // the source has no more
	err    error
	memory allowance

	line     int // the number of the line being read
	newlines int // how many have been consumed
}

func newText(source io.Reader) *text {
	return &text{source: source, buffer: make([]byte, 0, firstBuffer), line: 1}
}

func (t *text) unread() []byte { return t.buffer[t.start:] }

// more adds to the unread bytes, and reports whether to look at them again.
func (t *text) more() bool {
	if t.ended {
		return false
	}
	kept := t.unread()
	if len(kept) > maxLine {
		t.ended, t.err = true, tooLarge("a line, or the text above the first cell, is over %d MiB", maxLine>>20)
		return false
	}
	if t.err = t.memory.check(3 * int64(len(kept))); t.err != nil {
		t.ended = true
		return false
	}
	if size := cap(t.buffer); t.full() && (size < fullBuffer || len(kept) > size/2) {
		t.buffer = make([]byte, 0, max(fullBuffer, min(2*size, maxLine+fullBuffer)))
	}
	t.buffer, t.start = append(t.buffer[:0], kept...), 0
	for !t.full() && !t.ended {
		t.fill()
	}
	return true
}

func (t *text) full() bool { return cap(t.buffer)-len(t.buffer) <= t.held }

func (t *text) fill() {
	room := t.buffer[len(t.buffer):cap(t.buffer)]
	n, err := t.source.Read(room[copy(room, doubledCR[:t.held]):])
	fresh := room[:t.held+n]
	if t.held = 0; err == nil {
		t.held = min(len(fresh)-len(bytes.TrimRight(fresh, "\r")), len(doubledCR))
	}
	t.buffer = t.buffer[:len(t.buffer)+unifyLineEnds(fresh[:len(fresh)-t.held])]
	if t.ended = err != nil; errors.Is(err, io.EOF) {
		t.buffer = bytes.TrimRight(t.buffer, dosEnd)
	} else {
		t.err = err
	}
}

// unifyLineEnds turns CR, CR LF and CR CR LF into LF in place, and returns the new length.
func unifyLineEnds(b []byte) (n int) {
	if bytes.IndexByte(b, '\r') < 0 {
		return len(b)
	}
	for rest := b; len(rest) > 0; {
		line, after, found := bytes.Cut(rest, []byte{'\r'})
		n += copy(b[n:], line)
		if rest = after; found && !bytes.HasPrefix(rest, []byte("\n")) && !bytes.HasPrefix(rest, []byte("\r\n")) {
			b[n] = '\n'
			n++
		}
	}
	return n
}

// peek returns the unread bytes: at least n, unless the input ends first.
func (t *text) peek(n int) []byte {
	for len(t.unread()) < n {
		if !t.more() {
			break
		}
	}
	return t.unread()
}

// skip consumes n unread bytes.
func (t *text) skip(n int) {
	t.newlines += bytes.Count(t.unread()[:n], []byte{'\n'})
	t.start, t.line = t.start+n, t.newlines+1
}

// nextLine consumes a line and returns it without its end. It is valid until the next call.
func (t *text) nextLine() (line []byte, ok bool) {
	end := bytes.IndexByte(t.unread(), '\n')
	for end < 0 && t.more() {
		end = bytes.IndexByte(t.unread(), '\n')
	}
	if line = t.unread(); len(line) == 0 || end < 0 && t.err != nil {
		return nil, false
	}
	size := len(line)
	if end >= 0 {
		line, size = line[:end], end+1
	}
	t.newlines++
	t.start, t.line = t.start+size, t.newlines
	return line, true
}

// lines consumes the rest, a line at a time.
func (t *text) lines() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for {
			if line, ok := t.nextLine(); !ok || !yield(line) {
				return
			}
		}
	}
}

// glimpse is as much of a line as tells its kind.
const glimpse = 4 << 10

// peekLine returns the start of the next line.
func (t *text) peekLine() (line []byte, ok bool) {
	line = t.peek(glimpse)
	ok = len(line) > 0
	line, _, _ = bytes.Cut(line[:min(len(line), glimpse)], []byte{'\n'})
	return line, ok
}

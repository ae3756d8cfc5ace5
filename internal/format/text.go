package format

import (
	"bytes"
	"errors"
	"io"
	"iter"
)

const (
	smallBuffer = 2 << 10  // the first size, so that a small pattern allocates little
	largeBuffer = 64 << 10 // the size after that: enough to make system calls rare, and still within the L2 cache
	dosEnd      = "\x1a"   // Ctrl-Z, which ends some old files
	doubledCR   = "\r\r"   // the most CRs in one line end: programs on Windows may turn CR LF into CR CR LF
)

// text is buffered input in which every line ends in \n, whatever it ended in.
// Like a bufio.Scanner it stops at the first error and keeps it.
type text struct {
	source io.Reader
	buffer []byte // buffer[start:] is unread
	start  int
	held   int  // CRs at the end of the last read, held back until it is known whether an LF follows
	ended  bool // the source has no more
	err    error
	memory *reservation

	line     int // the number of the line being read
	newlines int // how many line ends have been consumed
}

func newText(source io.Reader, memory *reservation) *text {
	return &text{source: source, buffer: make([]byte, 0, smallBuffer), memory: memory, line: 1}
}

// textOf returns a text that is all in memory, and whose first line has the given number.
func textOf(content []byte, line int) *text {
	return &text{buffer: content, ended: true, line: line, newlines: line - 1}
}

// replace puts content in the place of all that is unread, so many lines further down. The source must have ended.
func (t *text) replace(content []byte, lines int) {
	t.buffer = content
	t.start = 0
	t.newlines += lines
	t.line = t.newlines + 1
}

func (t *text) unread() []byte { return t.buffer[t.start:] }

// more reads until the buffer is full, enlarging it if need be. It returns false if
// the input had already ended, so that there can be nothing new.
func (t *text) more() bool {
	if t.ended {
		return false
	}
	kept := t.unread()
	if len(kept) > maxLine {
		t.err = tooLarge("a line, or the text above the first cell, is over %d MiB", maxLine>>20)
	} else {
		// While the buffer doubles, the old one and the new one are both in memory.
		t.err = t.memory.growTo(3 * int64(len(kept)))
	}
	if t.err != nil {
		t.ended = true
		return false
	}
	size := cap(t.buffer)
	if t.full() && (size < largeBuffer || len(kept) > size/2) {
		t.buffer = make([]byte, 0, max(largeBuffer, min(2*size, maxLine+largeBuffer)))
	}
	t.buffer = append(t.buffer[:0], kept...)
	t.start = 0
	for !t.full() && !t.ended {
		t.fill()
	}
	return true
}

func (t *text) full() bool { return cap(t.buffer)-len(t.buffer) <= t.held }

// fill reads from the source once, after putting back the CRs that were held.
func (t *text) fill() {
	room := t.buffer[len(t.buffer):cap(t.buffer)]
	copy(room, doubledCR[:t.held])
	n, err := t.source.Read(room[t.held:])
	fresh := room[:t.held+n]
	t.held = 0
	if err == nil {
		t.held = min(len(fresh)-len(bytes.TrimRight(fresh, "\r")), len(doubledCR))
	}
	added := unifyLineEnds(fresh[:len(fresh)-t.held])
	t.buffer = t.buffer[:len(t.buffer)+added]
	t.ended = err != nil
	if errors.Is(err, io.EOF) {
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
		rest = after
		if found && !bytes.HasPrefix(rest, []byte("\n")) && !bytes.HasPrefix(rest, []byte("\r\n")) {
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
	t.start += n
	t.line = t.newlines + 1
}

// nextLine consumes a line and returns it without its end. It is valid until the next call.
func (t *text) nextLine() (line []byte, ok bool) {
	end := bytes.IndexByte(t.unread(), '\n')
	for end < 0 && t.more() {
		end = bytes.IndexByte(t.unread(), '\n')
	}
	line = t.unread()
	if len(line) == 0 || end < 0 && t.err != nil {
		return nil, false
	}
	size := len(line)
	if end >= 0 {
		line = line[:end]
		size = end + 1
	}
	t.newlines++
	t.start += size
	t.line = t.newlines
	return line, true
}

// lines consumes the rest, a line at a time.
func (t *text) lines() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for {
			line, ok := t.nextLine()
			if !ok || !yield(line) {
				return
			}
		}
	}
}

// peekSize is how much of a line is looked at to tell what kind of line it is. It
// holds any header, since a rule has at most 1,000 characters.
const peekSize = 4 << 10

// peekLine returns up to peekSize bytes of the next line, and consumes nothing.
func (t *text) peekLine() (line []byte, ok bool) {
	line = t.peek(peekSize)
	ok = len(line) > 0
	line, _, _ = bytes.Cut(line[:min(len(line), peekSize)], []byte{'\n'})
	return line, ok
}

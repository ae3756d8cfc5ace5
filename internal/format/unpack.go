package format

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// unpacker takes the layers off a file, within one budget for all of them.
type unpacker struct {
	file     io.Reader
	stored   int64 // bytes read from the file
	unpacked volume
	memory   allowance
}

func (u *unpacker) Read(b []byte) (int, error) {
	n, err := u.file.Read(b)
	u.stored += int64(n)
	return n, err
}

// allow refuses to unpack n more bytes if the file is too small to justify them.
func (u *unpacker) allow(n uint64) error {
	const advice = "if it is really a pattern, decompress it first"
	switch most := paidFor(u.stored); {
	case u.unpacked.bytes > most.bytes || n > uint64(most.bytes-u.unpacked.bytes):
		return tooLarge("decompressed, it is over %d MiB and over %d times its size: %s", freeUnpacked>>20, maxInflation, advice)
	case u.unpacked.lines > most.lines:
		return tooLarge("decompressed, it has over %d lines, and over %d for each byte of its size: %s", freeLines, linesPerByte, advice)
	}
	return nil
}

// volume is an amount of text.
type volume struct{ bytes, lines int64 }

func (v *volume) add(text []byte) {
	v.bytes += int64(len(text))
	v.lines += int64(max(bytes.Count(text, []byte{'\n'}), bytes.Count(text, []byte{'\r'})))
}

// paidFor returns the most that a file of so many bytes may unpack to.
func paidFor(stored int64) volume {
	return volume{freeUnpacked + maxInflation*stored, freeLines + linesPerByte*stored}
}

// open returns the text inside source, which lies under so many layers.
func (u *unpacker) open(source io.Reader, layers int) (*text, error) {
	buffered := bufio.NewReader(source)
	magic, err := buffered.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	starts := func(prefix string) bool { return bytes.HasPrefix(magic, []byte(prefix)) }
	switch gzipped, zipped := starts("\x1f\x8b"), starts("PK\x03\x04") || starts("PK\x05\x06"); {
	case (gzipped || zipped) && layers == maxNesting:
		return nil, tooLarge("gzip and zip are nested more than %d deep", maxNesting)
	case gzipped:
		inner, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, damaged("gzip", err)
		}
		return u.open(&layer{"gzip", inner, u}, layers+1)
	case zipped:
		return u.openZip(buffered, layers+1)
	}
	in := newText(decode(buffered, magic))
	in.memory = u.memory
	if bytes.HasPrefix(in.peek(len(byteOrderMark)), []byte(byteOrderMark)) {
		in.skip(len(byteOrderMark))
	}
	return in, nil
}

// layer is the output of a decompressor, counted and with clear errors.
type layer struct {
	kind   string
	source io.Reader
	budget *unpacker
}

func (l *layer) Read(b []byte) (int, error) {
	n, err := l.source.Read(b)
	l.budget.unpacked.add(b[:n])
	if err := l.budget.allow(0); err != nil {
		return 0, err
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(l.kind, err)
	}
	return n, err
}

func damaged(kind string, err error) error {
	switch {
	case classified(err):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return malformed(fmt.Errorf("the %s data is truncated: the file is cut short", kind))
	}
	return malformed(fmt.Errorf("the %s data is damaged: %w", kind, err))
}

const byteOrderMark = "\ufeff"

// decode returns source as UTF-8 if its first bytes show UTF-16, by a byte order
// mark or by the zeros in ASCII characters.
func decode(source *bufio.Reader, magic []byte) io.Reader {
	if len(magic) < 2 {
		return source
	}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if first := order.Uint16(magic); first == 0xfeff || 0 < first && first < utf8.RuneSelf {
			return &utf16Reader{source: source, order: order}
		}
	}
	return source
}

type utf16Reader struct {
	source  io.Reader
	order   binary.ByteOrder
	raw     [4 << 10]byte
	high    rune // the first half of a surrogate pair, or 0
	decoded bytes.Buffer
	err     error
}

func (u *utf16Reader) Read(b []byte) (int, error) {
	for u.decoded.Len() == 0 {
		if u.err != nil {
			return 0, u.err
		}
		u.decodeBlock()
	}
	return u.decoded.Read(b)
}

func (u *utf16Reader) decodeBlock() {
	var n int
	if n, u.err = io.ReadFull(u.source, u.raw[:]); errors.Is(u.err, io.ErrUnexpectedEOF) {
		if u.err = io.EOF; n%2 != 0 {
			u.err = malformed(errors.New("the UTF-16 text ends in the middle of a character"))
		}
	}
	for i := 0; i+1 < n; i += 2 {
		c, high := rune(u.order.Uint16(u.raw[i:])), u.high
		switch u.high = 0; {
		case !utf16.IsSurrogate(c):
			u.decoded.WriteRune(c)
		case high == 0:
			u.high = c
		default:
			u.decoded.WriteRune(utf16.DecodeRune(high, c))
		}
	}
}

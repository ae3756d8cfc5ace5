package format

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/boundless-life/life/internal/budget"
)

// unpacker turns a file into text, by taking off any layers of gzip and zip.
// Everything is read through it, so this is where reading notices that its context has ended.
type unpacker struct {
	ctx       context.Context
	source    io.Reader
	sourceErr error // the source's own failure, if it had one

	stored       int64 // bytes read from the source
	decompressed int64 // bytes out of all layers together

	memory     *budget.Budget
	textMemory reservation // shared by the members of a zip archive, of which only one is read to its end
}

func newUnpacker(ctx context.Context, source io.Reader, memory *budget.Budget) *unpacker {
	return &unpacker{ctx: ctx, source: source, memory: memory, textMemory: reservation{budget: memory}}
}

// Read reads the file as it is stored.
func (u *unpacker) Read(b []byte) (int, error) {
	if err := u.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := u.source.Read(b)
	u.stored += int64(n)
	if err != nil && !errors.Is(err, io.EOF) {
		u.sourceErr = err
	}
	return n, err
}

// checkDecompressionLimit returns an error if decompressing so many more bytes would pass the limit.
func (u *unpacker) checkDecompressionLimit(more uint64) error {
	left := baseDecompressed + maxDeflateRatio*u.stored - u.decompressed
	if left < 0 || more > uint64(left) {
		return tooLarge("decompressed, it is over %d MiB and over %d times its size: if it is really a pattern, decompress it first",
			baseDecompressed>>20, maxDeflateRatio)
	}
	return nil
}

// open returns the text inside source, which is itself inside so many layers.
func (u *unpacker) open(source io.Reader, layers int) (*text, error) {
	buffered := bufio.NewReaderSize(source, u.bufferSize())
	magic, err := buffered.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	gzipped := bytes.HasPrefix(magic, []byte("\x1f\x8b"))
	zipped := string(magic) == "PK\x03\x04" || string(magic) == "PK\x05\x06" // the second is an empty archive
	switch {
	case (gzipped || zipped) && layers == maxNesting:
		return nil, tooLarge("gzip and zip are nested more than %d deep", maxNesting)
	case gzipped:
		inner, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, damaged("gzip", err)
		}
		return u.open(&layer{"gzip", &paddedGzip{inner, buffered}, u}, layers+1)
	case zipped:
		return u.openZip(buffered, layers+1)
	}
	// A byte order mark selects UTF-16 or UTF-8. Without one, the bytes pass unchanged.
	decoded := transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
	return newText(decoded, &u.textMemory), nil
}

// bufferSize is how much to read at a time. The text decoder asks for only 4 KiB,
// which for a file would mean too many system calls. A short string needs no more than its length.
func (u *unpacker) bufferSize() int {
	if sized, ok := u.source.(interface{ Size() int64 }); ok {
		return int(min(sized.Size(), largeBuffer))
	}
	return largeBuffer
}

// paddedGzip reads gzip data that may have zeros after a member, as tapes and some downloads add.
type paddedGzip struct {
	member *gzip.Reader
	source *bufio.Reader
}

func (g *paddedGzip) Read(b []byte) (int, error) {
	g.member.Multistream(false)
	n, err := g.member.Read(b)
	if !errors.Is(err, io.EOF) {
		return n, err
	}
	for {
		next, err := g.source.Peek(1)
		if err != nil {
			return n, err
		}
		if next[0] != 0 {
			return n, g.member.Reset(g.source)
		}
		_, _ = g.source.Discard(1) // A byte that has been peeked is there.
	}
}

// layer counts the output of a decompressor against the limit, and makes its errors clear.
type layer struct {
	kind         string // "gzip" or "zip"
	decompressor io.Reader
	file         *unpacker
}

func (l *layer) Read(b []byte) (int, error) {
	if err := l.file.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := l.decompressor.Read(b)
	l.file.decompressed += int64(n)
	if err := l.file.checkDecompressionLimit(0); err != nil {
		return 0, err
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(l.kind, err)
	}
	return n, err
}

// damaged explains a decompressor's error.
func damaged(kind string, err error) error {
	switch {
	case hasKind(err):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return syntaxError(fmt.Errorf("the %s data is truncated: the file is cut short", kind))
	}
	return syntaxError(fmt.Errorf("the %s data is damaged: %w", kind, err))
}

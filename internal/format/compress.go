package format

import (
	"bufio"
	"compress/gzip"
	"io"
)

// Compress returns a gzip writer whose output [Read] never takes for a bomb.
// Close finishes the stream, and leaves w open.
func Compress(w io.Writer) io.WriteCloser {
	c := &compressor{file: countingWriter{w: bufio.NewWriter(w)}}
	// Text in so few characters is several times slower at the default level, and little smaller.
	const level = 4
	c.gzip, _ = gzip.NewWriterLevel(&c.file, level) // which fails only for a level that does not exist
	return c
}

type compressor struct {
	gzip *gzip.Writer
	file countingWriter
	text volume
}

// Write pads the file with empty blocks when the text packs too well, which only
// a huge and very regular one does. They come before the text that they pay for.
func (c *compressor) Write(text []byte) (int, error) {
	c.text.add(text)
	for {
		if most := paidFor(c.file.written); c.text.bytes <= most.bytes && c.text.lines <= most.lines {
			return c.gzip.Write(text)
		}
		if err := c.gzip.Flush(); err != nil {
			return 0, err
		}
	}
}

func (c *compressor) Close() error {
	if err := c.gzip.Close(); err != nil {
		return err
	}
	return c.file.w.Flush()
}

type countingWriter struct {
	w       *bufio.Writer
	written int64
}

func (c *countingWriter) Write(b []byte) (int, error) {
	n, err := c.w.Write(b)
	c.written += int64(n)
	return n, err
}

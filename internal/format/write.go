package format

import (
	"bufio"
	"compress/gzip"
	"context"
	"io"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// WriteOptions says how a pattern is written.
type WriteOptions struct {
	Format Format
	Gzip   bool
	// Window, if set, is the only part that is written. A format that spells out
	// dead cells writes all of it.
	Window *geom.Rect
	// Checkpoint, if not "", makes a macrocell file a checkpoint: it is written
	// on a comment line of its own, and comes back as [Document.Checkpoint].
	Checkpoint string
	// Apgcode is the pattern's canonical code, which the format Apgcode needs. The
	// caller finds it, since that means running the pattern.
	Apgcode string
	// Budget limits the table that finds the repeated parts of a macrocell file.
	// A table that is too small makes the file longer, but writing does not fail.
	Budget *budget.Budget
}

// gzipLevel is below the default of 6, which is several times slower on text with
// so few different characters, and makes it only a little smaller.
const gzipLevel = 4

// Write writes p, and returns the warnings of [WriteOptions.Check]. If that refuses p, nothing
// is written. When ctx ends, Write stops with its error.
func Write(ctx context.Context, w io.Writer, p pattern.Pattern, options WriteOptions) (warnings []string, err error) {
	p = options.clip(p)
	warnings, err = options.check(p)
	if err != nil {
		return nil, err
	}
	p = options.Format.codec().held(p)
	if options.Gzip {
		err = writeGzip(ctx, w, p, options)
	} else {
		err = writeText(ctx, w, p, options)
	}
	if err != nil {
		return nil, err
	}
	return warnings, nil
}

func (o WriteOptions) clip(p pattern.Pattern) pattern.Pattern {
	if o.Window == nil {
		return p
	}
	return p.Clip(*o.Window)
}

func writeGzip(ctx context.Context, w io.Writer, p pattern.Pattern, options WriteOptions) error {
	buffered := bufio.NewWriterSize(w, largeBuffer) // gzip writes a few hundred bytes at a time.
	compressor, err := gzip.NewWriterLevel(buffered, gzipLevel)
	if err != nil {
		return err
	}
	if err := writeText(ctx, compressor, p, options); err != nil {
		return err
	}
	if err := compressor.Close(); err != nil {
		return err
	}
	return buffered.Flush()
}

func writeText(ctx context.Context, w io.Writer, p pattern.Pattern, options WriteOptions) error {
	size := largeBuffer
	if p.StateMass() <= smallBuffer && options.Format == RLE { // In a matrix, even a few cells can take many bytes.
		size = smallBuffer
	}
	out := &writer{Writer: bufio.NewWriterSize(contextWriter{ctx, w}, size), ctx: ctx, options: options}
	if err := options.Format.codec().write(out, p); err != nil {
		return err
	}
	return out.Flush()
}

// writer is what the writer of each format is given. A bufio.Writer keeps its first
// error and Flush returns it, so a format checks for errors only to stop a long loop.
type writer struct {
	*bufio.Writer
	ctx     context.Context
	options WriteOptions
}

// contextWriter fails once its context has ended.
type contextWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c contextWriter) Write(b []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(b)
}

// relativeTo returns p with coordinates that count from the corner of r.
func relativeTo(p pattern.Pattern, r geom.Rect) pattern.Pattern {
	return p.Move(geom.Neg(r.X), geom.Neg(r.Y))
}

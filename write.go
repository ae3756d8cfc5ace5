package life

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/atomicfile"
	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/geom"
)

// Write writes p to w, leaving out what the format cannot hold. If p is too
// large for the format, it writes nothing and fails with a [*TooLargeError].
// [Apgcode] runs p to find its period, and fails if it has none.
// [WriteOptions.Write] also returns warnings, and can be canceled.
func (p Pattern) Write(w io.Writer, f Format) error {
	_, err := WriteOptions{Format: f}.write(context.Background(), w, p, false)
	return err
}

// String returns p as RLE, which [Pattern.UnmarshalText] reads. If that would be long, with over
// 10,000 cells or 64 KiB, it returns one line that describes p instead.
func (p Pattern) String() string { return format.Brief(p.tree()) }

// MarshalText returns all of p, so that a Pattern is a string in JSON: as RLE,
// or as Macrocell if it has over a million cells or is too wide for RLE.
func (p Pattern) MarshalText() ([]byte, error) {
	var text bytes.Buffer
	if p.tree().StateMass() <= 1e6 && p.Write(&text, RLE) == nil {
		return text.Bytes(), nil
	}
	err := p.Write(&text, Macrocell)
	return text.Bytes(), err
}

// WriteOptions changes how a pattern is written.
type WriteOptions struct {
	// Format is the format to write. If it is "", [WriteOptions.Save] goes by the
	// file's extension. Without a known extension, and in [WriteOptions.Write], "" means [RLE].
	Format Format
	// Memory, if above 0, is about the most bytes to spend on finding the repeated
	// parts of a [Macrocell] file. Too few make the file longer, but no less exact.
	Memory int64
	// Window, unless it has no cells, is the only part that is written. [JSON], [Grid],
	// [CSV] and [Plaintext] then write all of it, and do not crop it to the live cells.
	Window Rect

	// checkpoint, if not "", marks a Macrocell file as the checkpoint of a run.
	// Reading the file gives it back as Document.checkpoint.
	checkpoint string
}

// Check returns the warnings that writing p would give, or the error if p is too
// large for the format or off its grid. It is quick, and does not run p, so it
// does not find out whether p has an [Apgcode].
func (o WriteOptions) Check(p Pattern) (warnings []string, err error) {
	warnings, err = format.WriteOptions{Format: format.Format(cmp.Or(o.Format, RLE)), Window: o.window()}.Check(p.tree())
	return warnings, publicWriteError(err)
}

// window returns Window without nil fields, or nil if it has no cells.
func (o WriteOptions) window() *geom.Rect {
	r := o.Window.clone()
	if r.Width.Sign() == 0 {
		return nil
	}
	return &r
}

// Write is [Pattern.Write] with options. Its warnings say what the format could
// not hold, such as the rule. It stops with ctx's error when ctx ends, although
// it cannot interrupt a call of w.Write that is waiting.
func (o WriteOptions) Write(ctx context.Context, w io.Writer, p Pattern) (warnings []string, err error) {
	o.Format = cmp.Or(o.Format, RLE)
	return o.write(ctx, w, p, false)
}

func (o WriteOptions) write(ctx context.Context, w io.Writer, p Pattern, gzip bool) (warnings []string, err error) {
	options := format.WriteOptions{Format: format.Format(o.Format), Gzip: gzip, Window: o.window(), Checkpoint: o.checkpoint, Budget: fileBudget(o.Memory)}
	if o.Format == Apgcode {
		if options.Window != nil {
			p = p.Clip(o.Window)
		}
		// A pattern that is too large must be refused before it is run.
		if _, err := o.Check(p); err != nil {
			return nil, err
		}
		options.Apgcode, err = object.Apgcode(ctx, p.tree())
		if err != nil {
			return nil, err
		}
	}
	warnings, err = format.Write(ctx, w, p.tree(), options)
	return warnings, publicWriteError(err)
}

// Save is [WriteOptions.Write] to a file, which it compresses if the name ends
// in .gz. The file is replaced whole or not at all: after an error, a cancellation
// or a crash it holds what it held before. Errors name the file.
func (o WriteOptions) Save(ctx context.Context, path string, p Pattern) (warnings []string, err error) {
	if o.Format == "" {
		o.Format, err = FormatOf(path)
		if err != nil {
			return nil, err
		}
	}
	o.Format = cmp.Or(o.Format, RLE)
	_, gzip := format.ByExtension(path)
	err = atomicfile.Write(path, func(file io.Writer) (err error) {
		warnings, err = o.write(ctx, file, p, gzip)
		return err
	})
	if err == nil {
		return warnings, nil
	}
	if _, named := errors.AsType[*fs.PathError](err); named {
		return nil, err
	}
	return nil, fmt.Errorf("%s: %w", path, err)
}

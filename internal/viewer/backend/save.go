package backend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/viewer/patterns"
	"github.com/boundless-life/life/internal/viewer/session"
	"github.com/boundless-life/life/render"
)

// maxCopy is the most cells that may go to the clipboard. A soup of so many
// is about 20 MB of RLE.
const maxCopy = 10_000_000

// copy writes the selection as RLE, or the whole pattern if nothing is selected.
func (b *Backend) copy(ctx context.Context, to Destination) error {
	p := b.State().Selected()
	if patterns.Empty(p) {
		return session.ErrEmptySelection
	}
	if patterns.RoughCells(p) > maxCopy {
		return fmt.Errorf("%w for the clipboard, whose limit is %s cells; select fewer, or save a file", life.ErrTooLarge, count.FormatInt(maxCopy))
	}
	return b.writePattern(ctx, p, life.RLE, Header{ContentType: "text/plain; charset=utf-8"}, to)
}

// save writes the pattern shown, in the format "rle", "mc", "json", "png" or
// "gif". A picture is dark if the theme is "dark", and otherwise light.
func (b *Backend) save(ctx context.Context, format, theme string, to Destination) error {
	p := b.State().Pattern
	header := Header{ContentType: "application/octet-stream", FileName: fileName(p, format)}
	var picture render.Options
	if theme == "dark" {
		picture.Theme = render.Dark
	}
	switch format {
	case "rle", "mc", "json":
		return b.writePattern(ctx, p, life.Format(format), header, to)
	case "png":
		return b.memory.writing.do(ctx, func(o life.Options) error {
			picture.Run = o
			return render.PNG(to(header), p, picture)
		})
	case "gif":
		return b.memory.runs.do(ctx, func(o life.Options) error {
			picture.Run = o
			return render.GIF(ctx, to(header), p, picture)
		})
	}
	return fmt.Errorf("there is no format %.40q", format)
}

// writePattern writes p, after adding the writer's warnings to the header.
func (b *Backend) writePattern(ctx context.Context, p life.Pattern, format life.Format, header Header, to Destination) error {
	return b.memory.writing.do(ctx, func(o life.Options) (err error) {
		options := life.WriteOptions{Format: format, Memory: o.Memory}
		header.Warnings, err = options.Check(p)
		if refusal, ok := errors.AsType[*life.TooLargeError](err); ok && format != life.Macrocell {
			// The advice uses the name on the Save dialog's button.
			return fmt.Errorf("%w for %s: %s; save it as Macrocell", life.ErrTooLarge, format, refusal.Reason)
		}
		if err != nil {
			return err
		}
		_, err = options.Write(ctx, to(header), p)
		return err
	})
}

// fileName returns a name such as "gosper-glider-gun-120.rle", which is safe on any system.
func fileName(p life.Pattern, extension string) string {
	const longest = 60 // bytes of the pattern's name; well within the usual limit of 255
	name := regexp.MustCompile("[^a-z0-9]+").ReplaceAllString(strings.ToLower(shorten(p.Name(), longest)), "-")
	name = cmp.Or(strings.Trim(name, "-"), "pattern")
	if generation := p.Generation(); generation.Sign() > 0 && generation.IsInt64() {
		name += "-" + generation.String()
	}
	return name + "." + extension
}

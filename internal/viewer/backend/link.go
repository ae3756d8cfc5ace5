package backend

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/analysis/catalog"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

const (
	// maxLinkData is the most characters of a pattern that Share puts in a link.
	// Browsers take far more, but mail and chat programs cut longer links.
	maxLinkData = 16_000
	// maxLink is the most bytes of a link that are read, which is as long as Chromium lets an address be.
	maxLink = 2 << 20
	// A pattern with more cells than maxLinkedRLE fits a link only as macrocell, if at all.
	maxLinkedRLE = 1_000_000
)

// link holds the fields of an address's fragment, which docs/browser.md describes.
// page/fragment.js turns the fragment into this and back.
type link struct {
	Pattern    string `json:"pattern,omitempty"`
	Data       string `json:"data,omitempty"` // a gzipped file, in the base64 of URLs
	Rule       string `json:"rule,omitempty"`
	Generation string `json:"generation,omitempty"`
	X          string `json:"x,omitempty"`
	Y          string `json:"y,omitempty"`
	Zoom       string `json:"zoom,omitempty"`
	// These two are switches, which need no value.
	Follow *string `json:"follow,omitempty"`
	Play   *string `json:"play,omitempty"`
}

// share returns a link to what is shown. If it can, it links to the pattern from
// which that has evolved, which is mostly shorter and lets the reader go back.
func (b *Backend) share(ctx context.Context) (link, error) {
	b.mu.Lock()
	state, camera := b.State(), b.camera
	b.mu.Unlock()
	x, y := camera.Center()
	l := link{X: x.String(), Y: y.String(), Zoom: strconv.FormatFloat(0-camera.Scale(), 'g', 8, 64)}
	if camera.Following() {
		l.Follow = new("")
	}
	if generation := state.Pattern.Generation(); generation.Sign() > 0 {
		l.Generation = generation.String()
	}
	if l.Pattern = builtInName(state.Origin); l.Pattern != "" {
		return l, nil
	}
	err := b.memory.writing.do(ctx, func(o life.Options) error {
		l.Data = linkData(ctx, state.Origin, o.Memory)
		if l.Data == "" && !patterns.Identical(state.Origin, state.Pattern) {
			l.Data = linkData(ctx, state.Pattern, o.Memory)
		}
		return ctx.Err()
	})
	if err == nil && l.Data == "" {
		err = fmt.Errorf("this pattern is %w for a link; save it as a file, and share that", life.ErrTooLarge)
	}
	return l, err
}

// builtInName returns the name that gives exactly p, or "".
func builtInName(p life.Pattern) string {
	entry, _ := catalog.Lookup(p.Name())
	named, err := life.Named(p.Name())
	if err != nil || named.Rule() != p.Rule() || p.Generation().Sign() != 0 || !named.Equal(p) {
		return ""
	}
	return entry.Slug()
}

// linkData returns p as the field data of a link, or "" if it does not fit.
func linkData(ctx context.Context, p life.Pattern, memory int64) string {
	for _, format := range []life.Format{life.RLE, life.Macrocell} {
		if format == life.RLE && patterns.RoughCells(p) > maxLinkedRLE {
			continue
		}
		var file shortFile
		compressor := gzip.NewWriter(&file)
		_, err := life.WriteOptions{Format: format, Memory: memory}.Write(ctx, compressor, p.WithComments())
		if cmp.Or(err, compressor.Close()) == nil {
			return base64.RawURLEncoding.EncodeToString(file)
		}
	}
	return ""
}

// shortFile is a buffer that refuses what would not fit in a link.
type shortFile []byte

func (f *shortFile) Write(p []byte) (int, error) {
	if base64.RawURLEncoding.EncodedLen(len(*f)+len(p)) > maxLinkData {
		return 0, life.ErrTooLarge
	}
	*f = append(*f, p...)
	return len(p), nil
}

// openLink shows what a link describes. A link with any bad field changes nothing.
func (b *Backend) openLink(ctx context.Context, r io.Reader) (answer opened, err error) {
	err = b.memory.reading.do(ctx, func(o life.Options) error {
		var l link
		if err := json.NewDecoder(io.LimitReader(r, maxLink)).Decode(&l); err != nil {
			return errors.New("it is too long")
		}
		doc, err := l.read(ctx, o.Memory)
		if err != nil {
			return err
		}
		answer = opened{Opened: true, Warnings: doc.Warnings}
		b.change(func() { err = b.showLink(l, doc.Pattern) })
		return err
	})
	if err != nil {
		return opened{}, fmt.Errorf("cannot open the link: %w", b.memory.withWholeCap(err))
	}
	return answer, nil
}

// read returns a link's pattern. A link that names none has an empty plane.
func (l link) read(ctx context.Context, memory int64) (life.Document, error) {
	options := life.ReadOptions{Memory: memory, KeepMarks: true}
	var blank life.Pattern
	if l.Rule != "" {
		r, err := life.ParseRule(l.Rule)
		if err != nil {
			return life.Document{}, err
		}
		options.Rule = &r
		blank = blank.WithRule(r)
	}
	switch {
	case l.Data != "" && l.Pattern != "":
		return life.Document{}, errors.New("it has both pattern and data")
	case l.Pattern != "":
		return options.Lookup(ctx, l.Pattern)
	case l.Data == "":
		return life.Document{Pattern: blank}, nil
	}
	file, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(l.Data, "="))
	if err != nil {
		return life.Document{}, errors.New("it is damaged or cut short")
	}
	return options.Read(ctx, bytes.NewReader(file))
}

// showLink opens a link's pattern, and then obeys its other fields.
func (b *Backend) showLink(l link, p life.Pattern) error {
	generation, generationErr := parseField("generation", l.Generation, p.Generation())
	middle := p.StateBounds()
	x, xErr := parseField("x", l.X, halfway(middle.X, middle.Width))
	y, yErr := parseField("y", l.Y, halfway(middle.Y, middle.Height))
	zoom, zoomErr := strconv.ParseFloat(cmp.Or(l.Zoom, fmt.Sprint(-lens.Fitted)), 64)
	if zoomErr != nil || math.IsNaN(zoom) || math.IsInf(zoom, 0) {
		zoomErr = fmt.Errorf("zoom: %.40q is not a number", l.Zoom)
	}
	if err := cmp.Or(generationErr, xErr, yErr, zoomErr); err != nil {
		return err
	}
	if err := cmp.Or(checkNotBefore(generation, p.Generation()), patterns.CheckGrid(p)); err != nil {
		return err
	}
	if err := b.open(p); err != nil {
		return err
	}
	b.needsFit = l.X == "" && l.Y == "" && l.Zoom == ""
	b.camera.LookAt(x, y, -zoom)
	b.camera.Follow(l.Follow != nil)
	b.player.GoTo(generation)
	b.arrival = &arrival{generation: generation, fit: b.needsFit, play: l.Play != nil}
	return nil
}

// parseField reads a whole number that the user wrote, or returns the default for "".
func parseField(name, text string, fallback *big.Int) (*big.Int, error) {
	if text == "" {
		return fallback, nil
	}
	n, err := count.ParseSigned(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return n, nil
}

func halfway(start, length *big.Int) *big.Int {
	half := new(big.Int).Rsh(length, 1)
	return half.Add(half, start)
}

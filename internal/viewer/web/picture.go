package web

import (
	"bytes"
	"encoding/binary"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/viewer/session"
)

const (
	maxScreenWidth, maxScreenHeight = 5120, 2880
	// A picture reaches past the screen, so that a slow pan shows no gap.
	margin = 24
	// About what a page of an ordinary size costs: a picture and its message.
	pageBytes = 8 << 20
)

// wireView is a [session.Projection] for the page.
type wireView struct {
	X      integer `json:"x"`
	Y      integer `json:"y"`
	Scale  int     `json:"scale"`
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Size   float64 `json:"size"`
}

// picture is the last one drawn for a page. It has a pixel for each cell, or
// zoomed out for each block of them, and the page stretches it.
type picture struct {
	raster.Frame
	of pattern.Pattern
}

// update draws what the camera sees, and reports whether that was needed.
func (pic *picture) update(p pattern.Pattern, camera *session.Camera) (_ wireView, drawn bool) {
	v, old := camera.Project(margin), pic.View
	drawn = old.X == nil || !session.Identical(p, pic.of) || v.X.Cmp(old.X) != 0 || v.Y.Cmp(old.Y) != 0 ||
		v.Scale != old.Scale || v.Width != old.Width || v.Height != old.Height
	if drawn {
		pic.Draw(life.Pattern(p), v.View)
		pic.of = p
	}
	return wireView{integer{v.X}, integer{v.Y}, v.Scale, v.Width, v.Height, v.Left, v.Top, v.Size}, drawn
}

// appendRuns appends the parts of a picture that are not empty. Each is its
// first pixel's index and its length, in four bytes each with the lowest first,
// and then its shades. Pixels are taken many at a time, because a soup cut into
// short runs costs both sides more than the bytes that it saves.
func appendRuns(out, pix []byte) []byte {
	const chunk = 64
	var blank [chunk]byte
	empty := func(at int) bool { return bytes.HasPrefix(blank[:], pix[at:min(at+chunk, len(pix))]) }
	for start := 0; start < len(pix); start += chunk {
		if empty(start) {
			continue
		}
		end := start
		for end < len(pix) && !empty(end) {
			end = min(end+chunk, len(pix))
		}
		out = binary.LittleEndian.AppendUint32(out, uint32(start))
		out = binary.LittleEndian.AppendUint32(out, uint32(end-start))
		out = append(out, pix[start:end]...)
		start = end
	}
	return out
}

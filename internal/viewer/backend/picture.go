package backend

import (
	"bytes"
	"encoding/binary"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/viewer/patterns"
	"github.com/boundless-life/life/internal/viewer/session"
)

const (
	// The largest picture is that of a 5K display.
	maxScreenWidth, maxScreenHeight = 5120, 2880
	// A picture reaches margin pixels past each edge of the screen. The page moves
	// the old picture while it waits for a new one, and a slow pan then shows no gap.
	margin = 24
)

// wireView is a [session.Projection] as the page is sent it.
type wireView struct {
	X      integer `json:"x"`
	Y      integer `json:"y"`
	Scale  int     `json:"scale"`
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Size   float64 `json:"size"`
	// A pixel below FirstShade is a state, and any other is a shade of the live cells.
	FirstShade int `json:"firstShade"`
}

// picture is the last picture drawn for a tab. It has one pixel for each cell, or
// for each square block of cells when zoomed out. The page stretches it to the screen.
type picture struct {
	raster.Frame
	of life.Pattern
}

// update draws what the camera sees, unless the picture already shows that.
func (pic *picture) update(p life.Pattern, camera *session.Camera) (_ wireView, drawn bool) {
	v := camera.Project(margin)
	old := pic.View
	drawn = old.X == nil || !patterns.Identical(p, pic.of) || v.X.Cmp(old.X) != 0 || v.Y.Cmp(old.Y) != 0 ||
		v.Scale != old.Scale || v.Width != old.Width || v.Height != old.Height
	if drawn {
		pic.Draw(p, v.View)
		pic.of = p
		pic.mergeStates()
	}
	return wireView{integer{v.X}, integer{v.Y}, v.Scale, v.Width, v.Height, v.Left, v.Top, v.Size, pic.firstShade()}, drawn
}

// firstShade divides the values of a byte between states and shades. Single cells
// need no shades, and may need all the values for their states.
func (pic *picture) firstShade() int {
	if len(pic.States) > 0 && pic.Scale == 0 {
		return 256
	}
	return raster.Faint
}

// mergeStates puts the states into Pix, so that a pixel stays one byte. Zoomed out, a pixel
// with live cells keeps its shade, and the states that a byte has no room for look like the last that it has.
func (pic *picture) mergeStates() {
	if pic.Scale == 0 {
		copy(pic.Pix, pic.States)
		return
	}
	for i, state := range pic.States {
		if state > 1 {
			pic.Pix[i] = min(state, raster.Faint-1)
		}
	}
}

// appendRuns appends the runs of a picture's pixels that are not empty. A run is
// the index of its first pixel and its length, each a little-endian uint32, and
// then a byte for each pixel. Runs are made of whole chunks, because cutting a
// soup into short runs costs more time on both sides than the bytes are worth.
func appendRuns(out, pix []byte) []byte {
	const chunk = 64 // pixels; eight times the size of a run's header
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

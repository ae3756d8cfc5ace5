package backend

import (
	"cmp"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/viewer/patterns"
	"github.com/boundless-life/life/internal/viewer/session"
)

// The methods in this file keep the pattern in view. They need the Backend's lock.

// lens lets a cell be 64 pixels wide, and fits a small pattern with cells of 16.
var lens = session.Lens{Closest: -6, Fitted: -4, Smooth: true}

// aim calls the camera's Fit or Track so that the pattern stays clear of the
// controls at the bottom of a tab.
func (b *Backend) aim(t *tab, fitOrTrack func(life.Pattern), p life.Pattern) {
	// The pattern stays centered, so it loses as much room at the top as at the
	// bottom. Fit fills only 4/5 of the height that it is given, and the factor of
	// 6/5 takes most of that margin back.
	uncovered := t.height - 2*t.covered
	b.camera.Resize(t.width, min(t.height, uncovered*6/5))
	fitOrTrack(p)
	b.camera.Resize(t.width, t.height)
}

// lookAt puts a cell in the middle of the screen, and zooms in if single cells cannot be seen.
func (b *Backend) lookAt(xText, yText string) error {
	x, xErr := parseField("x", xText, new(big.Int))
	y, yErr := parseField("y", yText, new(big.Int))
	if err := cmp.Or(xErr, yErr); err != nil {
		return err
	}
	scale := b.camera.Scale()
	if scale > 0 {
		scale = lens.Fitted
	}
	b.camera.LookAt(x, y, scale)
	return nil
}

// revisit calls the player's Undo, Redo or Reset, and fits the pattern if that
// leaves it out of view or brings back another pattern.
func (b *Backend) revisit(restore func()) {
	before := b.State().Pattern
	restore()
	after := b.State().Pattern
	if patterns.Identical(before, after) {
		return
	}
	b.needsFit = b.needsFit || b.outOfView(after) || after.Name() != before.Name()
}

// reset brings the pattern into view even if it was at its start already.
func (b *Backend) reset() {
	b.revisit(b.player.Reset)
	b.needsFit = b.needsFit || b.outOfView(b.State().Pattern)
}

// outOfView reports whether a pattern is off the screen, or under two pixels across.
func (b *Backend) outOfView(p life.Pattern) bool {
	box := geom.Rect(p.StateBounds())
	left, top := b.camera.Locate(box.X, box.Y)
	right, bottom := b.camera.Locate(box.Right(), box.Bottom())
	width, height := b.camera.Size()
	outside := right < 0 || bottom < 0 || left > float64(width) || top > float64(height)
	tiny := max(right-left, bottom-top) < 2 && b.camera.Scale() > 0
	return !patterns.Empty(p) && (outside || tiny)
}

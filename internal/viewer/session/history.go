package session

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

// These limits hold beside the one on memory. They are round numbers that keep
// the lists short, since every edit copies or searches them.
const (
	maxUndo      = 200
	maxEdits     = 100 // on one timeline
	maxKeyframes = 64
)

// frames are patterns in order of generation, with at most one for each generation.
type frames []life.Pattern

func (f frames) search(generation *big.Int) (int, bool) {
	return slices.BinarySearchFunc(f, generation, func(p life.Pattern, g *big.Int) int { return p.Generation().Cmp(g) })
}

// before returns the frames earlier than a generation, in a slice that is safe to append to.
func (f frames) before(generation *big.Int) frames {
	i, _ := f.search(generation)
	return slices.Clip(f[:i])
}

// through is like before, but includes the frame at that generation.
func (f frames) through(generation *big.Int) frames {
	return f.before(geom.Add(generation, big.NewInt(1)))
}

// version is what Undo returns to. Versions share their timelines, so the
// elements of a timeline are never overwritten.
type version struct {
	timeline frames // the pattern as opened, then after each edit
	shown    life.Pattern
}

// history holds the present version and the earlier ones, within a memory limit.
// Its footprint counts every pattern that it holds, except the one that is shown
// now: that changes with every step, and counting it would slow playback.
type history struct {
	version
	undo, redo []version
	keyframes  frames // of the present timeline
	samples    samples
	// epoch counts the changes of the timeline. A result that the engine began to
	// compute in an earlier epoch is thrown away.
	epoch     int
	footprint patterns.Footprint
	maxBytes  int64
}

func newHistory(p life.Pattern, maxBytes int64) *history {
	h := &history{version: version{frames{p}, p}, maxBytes: maxBytes}
	h.footprint.Add(p)
	h.show(p)
	return h
}

func (h *history) first() *big.Int { return h.timeline[0].Generation() }

func (h *history) furthest() *big.Int { return h.samples[len(h.samples)-1].Generation }

// show makes p, a generation of the present timeline, the one shown.
func (h *history) show(p life.Pattern) {
	h.shown = p
	h.samples = h.samples.with(p)
}

// nearest returns the latest known pattern from which to run to a generation,
// which must not be before the first.
func (h *history) nearest(generation *big.Int) life.Pattern {
	best := h.timeline[0]
	for _, known := range []frames{h.timeline, h.keyframes, {h.shown}} {
		known = known.through(generation)
		if n := len(known); n > 0 && known[n-1].Generation().Cmp(best.Generation()) > 0 {
			best = known[n-1]
		}
	}
	return best
}

// addKeyframe makes p a keyframe.
func (h *history) addKeyframe(p life.Pattern) {
	if i, found := h.keyframes.search(p.Generation()); !found {
		h.keyframes = slices.Insert(h.keyframes, i, p)
		h.footprint.Add(p)
		h.trim()
	}
}

// edit puts p in the place of the pattern shown, and ends the timeline there.
func (h *history) edit(p life.Pattern) {
	h.commit(version{append(h.timeline.before(p.Generation()), p), p}, p.Generation())
}

// open starts a new timeline.
func (h *history) open(p life.Pattern) { h.commit(version{frames{p}, p}, new(big.Int)) }

// dropEditsAfter ends the timeline at a generation, as a change that can be undone.
func (h *history) dropEditsAfter(generation *big.Int) {
	if kept := h.timeline.through(generation); len(kept) < len(h.timeline) {
		shown := h.shown
		if shown.Generation().Cmp(generation) > 0 {
			shown = kept[len(kept)-1]
		}
		h.commit(version{kept, shown}, h.timeline[len(kept)].Generation())
	}
}

// reset returns to the pattern as opened, and forgets the generations computed since.
func (h *history) reset() {
	h.dropEditsAfter(h.first())
	h.replace(version{h.timeline, h.timeline[0]}, h.first())
	h.trim()
}

// commit makes v the present version, as a change that can be undone. The two
// versions agree on all generations before differsFrom.
func (h *history) commit(v version, differsFrom *big.Int) {
	for len(h.redo) > 0 {
		h.forgetOldest(&h.redo)
	}
	h.push(&h.undo)
	h.replace(v, differsFrom)
	h.trim()
}

// restore does an undo or a redo: it pops the version to show from one stack, and
// pushes the present version on the other.
func (h *history) restore(from, to *[]version) {
	last := len(*from) - 1
	if last < 0 {
		return
	}
	v := (*from)[last]
	*from = slices.Delete(*from, last, last+1)
	h.push(to)
	differsFrom := firstDifference(h.timeline, v.timeline)
	h.replace(v, differsFrom)
	h.release(v)
	h.trim()
}

// firstDifference returns a generation before which two timelines agree.
func firstDifference(a, b frames) *big.Int {
	i := 0
	for i < min(len(a), len(b)) && patterns.Identical(a[i], b[i]) {
		i++
	}
	var next []*big.Int
	for _, f := range []frames{a, b} {
		if i > 0 && i < len(f) {
			next = append(next, f[i].Generation())
		}
	}
	if len(next) == 0 {
		return new(big.Int)
	}
	return slices.MinFunc(next, (*big.Int).Cmp)
}

func (h *history) push(stack *[]version) {
	h.footprint.Add(h.timeline...)
	h.footprint.Add(h.shown)
	*stack = append(*stack, h.version)
}

func (h *history) release(v version) {
	h.footprint.Remove(v.timeline...)
	h.footprint.Remove(v.shown)
}

func (h *history) forgetOldest(stack *[]version) {
	h.release((*stack)[0])
	*stack = slices.Delete(*stack, 0, 1)
}

// replace makes v the present version, and drops the keyframes and samples from
// the generation differsFrom on.
func (h *history) replace(v version, differsFrom *big.Int) {
	h.footprint.Add(v.timeline...)
	h.footprint.Remove(h.timeline...)
	stale := len(h.keyframes.before(differsFrom))
	h.footprint.Remove(h.keyframes[stale:]...)
	h.keyframes = slices.Delete(h.keyframes, stale, len(h.keyframes))
	h.samples = h.samples.before(differsFrom)
	h.version = v
	h.epoch++
	for _, p := range v.timeline {
		h.samples = h.samples.with(p)
	}
	h.show(v.shown)
}

// checkFits returns an error if adding p would take more than the whole limit.
func (h *history) checkFits(p life.Pattern) error {
	before := h.footprint.Bytes()
	h.footprint.Add(p)
	added := h.footprint.Bytes() - before
	h.footprint.Remove(p)
	if added > h.maxBytes {
		return fmt.Errorf("%w: the pattern needs more than the %d MiB kept for it", life.ErrOutOfMemory, h.maxBytes>>20)
	}
	return nil
}

// trim drops patterns until the limits hold. Keyframes go first, since they can be
// computed again. Then go the oldest versions, and last the start of the timeline.
func (h *history) trim() {
	over := func() bool { return h.footprint.Bytes() > h.maxBytes }
	for len(h.keyframes) > maxKeyframes || over() && len(h.keyframes) > 0 {
		i := h.leastUsefulKeyframe()
		h.footprint.Remove(h.keyframes[i])
		h.keyframes = slices.Delete(h.keyframes, i, i+1)
	}
	for _, stack := range []*[]version{&h.undo, &h.redo} {
		for len(*stack) > maxUndo || over() && len(*stack) > 0 {
			h.forgetOldest(stack)
		}
	}
	for len(h.timeline) > maxEdits || over() && len(h.timeline) > 1 {
		if h.timeline[1].Generation().Cmp(h.shown.Generation()) > 0 {
			break
		}
		h.footprint.Remove(h.timeline[0])
		h.timeline = slices.Clone(h.timeline[1:])
		h.samples = slices.Delete(h.samples, 0, len(h.samples.before(h.first()))).with(h.shown)
	}
}

// leastUsefulKeyframe returns the index of the keyframe to drop: the one whose loss
// leaves the smallest gap, relative to its distance from the generation shown.
// The keyframes then stay densest where the user is.
func (h *history) leastUsefulKeyframe() int {
	spare, least := 0, 0.0
	for i := 1; i < len(h.keyframes)-1; i++ {
		gap := geom.Sub(h.keyframes[i+1].Generation(), h.keyframes[i-1].Generation())
		distance := geom.Sub(h.keyframes[i].Generation(), h.shown.Generation())
		loss := Ratio(gap, distance.Abs(distance).Add(distance, big.NewInt(1)))
		if i == 1 || loss < least {
			spare, least = i, loss
		}
	}
	return spare
}

// Ratio returns a/b, or 0 when b is 0.
func Ratio(a, b *big.Int) float64 {
	if b.Sign() == 0 {
		return 0
	}
	ratio, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(a), new(big.Float).SetInt(b)).Float64()
	return ratio
}

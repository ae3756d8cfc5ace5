package session

import (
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

// history holds the present version and the earlier ones, within a memory limit.
// Its footprint counts every pattern that it holds, except the one that is shown
// now: that changes with every step, and counting it would slow playback.
type history struct {
	version
	undo, redo []version
	lastChange change // the kind of the newest change on the undo stack
	keyframes  frames // of the present timeline
	samples    samples
	// epoch counts the changes of the timeline. A result that the engine began to
	// compute in an earlier epoch is thrown away.
	epoch     int
	footprint patterns.Footprint
	maxBytes  int64
}

func newHistory(p life.Pattern, maxBytes int64) *history {
	h := &history{version: version{timeline: frames{p}}, maxBytes: maxBytes}
	h.footprint.Add(p)
	h.show(p, nil)
	return h
}

func (h *history) first() *big.Int { return h.timeline[0].Generation() }

func (h *history) furthest() *big.Int { return h.samples[len(h.samples)-1].Generation }

// show makes p, a generation of the present timeline, the one shown. playedFrom is
// the generation from which it was played, or nil if it was reached by a jump.
func (h *history) show(p life.Pattern, playedFrom *big.Int) {
	h.shown = p
	h.samples = h.samples.with(p, playedFrom)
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

// origin returns the pattern as opened, or the edit, from which the one shown has evolved.
func (h *history) origin() life.Pattern {
	past := h.timeline.through(h.shown.Generation())
	return past[len(past)-1]
}

// edit puts p in the place of the pattern shown, and ends the timeline there.
func (h *history) edit(p life.Pattern, kind change) {
	v := version{timeline: append(h.timeline.before(p.Generation()), p), edited: true, shown: p}
	if patterns.SameGrid(p.Rule(), h.shown.Rule()) {
		v.selection = h.selection
	}
	h.commit(v, p.Generation(), kind)
}

// open starts a new timeline.
func (h *history) open(p life.Pattern) {
	h.commit(version{timeline: frames{p}, shown: p}, new(big.Int), single)
}

// dropEditsAfter ends the timeline at a generation. That begins a new run, whose
// Undo brings the edits back.
func (h *history) dropEditsAfter(generation *big.Int) {
	v := h.version
	v.timeline = h.timeline.through(generation)
	if len(v.timeline) == len(h.timeline) {
		return
	}
	if v.shown.Generation().Cmp(generation) > 0 {
		v.shown = v.timeline[len(v.timeline)-1]
	}
	h.endChange()
	h.commit(v, h.timeline[len(v.timeline)].Generation(), running)
}

// reset returns to the pattern as opened, and forgets the generations computed
// since. It keeps the rule that was chosen last, unless the cells do not fit its grid.
func (h *history) reset() {
	start := h.timeline[0]
	if rule := h.timeline[len(h.timeline)-1].Rule(); rule != start.Rule() {
		if p := patterns.InRule(start, rule); patterns.CheckGrid(p) == nil {
			start = p
		}
	}
	v := version{timeline: frames{start}, edited: h.edited, shown: start}
	switch {
	case len(h.timeline) > 1:
		h.commit(v, h.first(), single)
	case patterns.Identical(h.shown, start):
		h.replace(h.version, h.first())
	default:
		h.commit(v, h.first(), running)
	}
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
		h.samples = h.samples.with(p, nil)
	}
	h.show(v.shown, nil)
}

// fits reports whether adding p would take no more than the whole limit.
func (h *history) fits(p life.Pattern) bool {
	before := h.footprint.Bytes()
	h.footprint.Add(p)
	added := h.footprint.Bytes() - before
	h.footprint.Remove(p)
	return added <= h.maxBytes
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
		h.samples = slices.Delete(h.samples, 0, len(h.samples.before(h.first()))).with(h.shown, nil)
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

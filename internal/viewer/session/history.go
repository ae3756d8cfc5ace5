package session

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

// Limits besides that on memory.
const (
	maxUndo      = 200
	maxEdits     = 100 // on one timeline
	maxKeyframes = 64
)

// frames are patterns in order of generation, one for a generation at most.
type frames []pattern.Pattern

func (f frames) search(generation *big.Int) (int, bool) {
	return slices.BinarySearchFunc(f, generation, func(p pattern.Pattern, g *big.Int) int { return p.Generation().Cmp(g) })
}

// before returns the frames earlier than a generation, in a slice that is safe to append to.
func (f frames) before(generation *big.Int) frames {
	i, _ := f.search(generation)
	return slices.Clip(f[:i])
}

// through is before, with the frame at that generation too.
func (f frames) through(generation *big.Int) frames {
	return f.before(new(big.Int).Add(generation, big.NewInt(1)))
}

// version is what Undo returns to. Its slice is shared and never changed.
type version struct {
	timeline frames // the pattern as opened, then after each edit
	shown    pattern.Pattern
}

// history holds the past within a budget. Every pattern in it is on the ledger,
// except the one shown while it plays.
type history struct {
	version
	undo, redo []version
	keyframes  frames // of the present timeline
	samples    samples
	// epoch changes with the timeline: a run begun in another one is worthless.
	epoch  int
	ledger ledger
	budget int64
}

func newHistory(p pattern.Pattern, budget int64) *history {
	h := &history{version: version{frames{p}, p}, budget: budget}
	h.ledger.hold(p)
	h.show(p)
	return h
}

func (h *history) first() *big.Int { return h.timeline[0].Generation() }

func (h *history) furthest() *big.Int { return h.samples[len(h.samples)-1].Generation }

// show makes p, a generation of the present timeline, the one shown.
func (h *history) show(p pattern.Pattern) {
	h.shown = p
	h.samples = h.samples.with(p)
}

// nearest returns the latest known pattern from which to run to a generation,
// which must not be before the first.
func (h *history) nearest(generation *big.Int) pattern.Pattern {
	best := h.timeline[0]
	for _, known := range []frames{h.timeline, h.keyframes, {h.shown}} {
		known = known.through(generation)
		if n := len(known); n > 0 && known[n-1].Generation().Cmp(best.Generation()) > 0 {
			best = known[n-1]
		}
	}
	return best
}

// keep makes p a keyframe.
func (h *history) keep(p pattern.Pattern) {
	if i, found := h.keyframes.search(p.Generation()); !found {
		h.keyframes = slices.Insert(h.keyframes, i, p)
		h.ledger.hold(p)
		h.trim()
	}
}

// edit puts p in the place of the pattern shown, and ends the timeline there.
func (h *history) edit(p pattern.Pattern) {
	h.commit(version{append(h.timeline.before(p.Generation()), p), p}, p.Generation())
}

// open starts a new timeline.
func (h *history) open(p pattern.Pattern) { h.commit(version{frames{p}, p}, new(big.Int)) }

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

// reset returns to the pattern as opened, with no generation passed.
func (h *history) reset() {
	h.dropEditsAfter(h.first())
	h.enter(version{h.timeline, h.timeline[0]}, h.first())
}

// commit makes a change that can be undone.
func (h *history) commit(v version, differsFrom *big.Int) {
	for len(h.redo) > 0 {
		h.forgetOldest(&h.redo)
	}
	h.push(&h.undo)
	h.enter(v, differsFrom)
}

// travel is undo or redo: it takes the last version of one stack and leaves the
// present one on the other.
func (h *history) travel(from, to *[]version) {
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
	for i < min(len(a), len(b)) && Identical(a[i], b[i]) {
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

// Identical reports whether p and q are the same tree, in the same place, rule
// and generation. Unlike Equal it takes no time, and may miss equal cells.
func Identical(p, q pattern.Pattern) bool {
	a, ax, ay := p.Tree()
	b, bx, by := q.Tree()
	return a == b && (a == nil || ax.Cmp(bx) == 0 && ay.Cmp(by) == 0) &&
		p.Rule() == q.Rule() && p.Generation().Cmp(q.Generation()) == 0
}

func (h *history) push(stack *[]version) {
	h.ledger.hold(h.timeline...)
	h.ledger.hold(h.shown)
	*stack = append(*stack, h.version)
}

func (h *history) release(v version) {
	h.ledger.release(v.timeline...)
	h.ledger.release(v.shown)
}

func (h *history) forgetOldest(stack *[]version) {
	h.release((*stack)[0])
	*stack = slices.Delete(*stack, 0, 1)
}

func (h *history) enter(v version, differsFrom *big.Int) {
	h.replace(v, differsFrom)
	h.trim()
}

// replace makes v the present version, and drops what was known of the
// generations in which it differs.
func (h *history) replace(v version, differsFrom *big.Int) {
	h.ledger.hold(v.timeline...)
	h.ledger.release(h.timeline...)
	stale := len(h.keyframes.before(differsFrom))
	h.ledger.release(h.keyframes[stale:]...)
	h.keyframes = slices.Delete(h.keyframes, stale, len(h.keyframes))
	h.samples = h.samples.before(differsFrom)
	h.version = v
	h.epoch++
	for _, p := range v.timeline {
		h.samples = h.samples.with(p)
	}
	h.show(v.shown)
}

// admit returns an error if p alone is past the budget.
func (h *history) admit(p pattern.Pattern) error {
	before := h.ledger.bytes
	h.ledger.hold(p)
	added := h.ledger.bytes - before
	h.ledger.release(p)
	if added > h.budget {
		return fmt.Errorf("%w: the pattern needs more than the %d MiB kept for it; raise --memory",
			budget.ErrOutOfMemory, h.budget>>20)
	}
	return nil
}

// trim forgets until the limits hold: first what can be computed again, then
// the oldest of what cannot.
func (h *history) trim() {
	over := func() bool { return h.ledger.bytes > h.budget }
	for len(h.keyframes) > maxKeyframes || over() && len(h.keyframes) > 0 {
		i := h.spareKeyframe()
		h.ledger.release(h.keyframes[i])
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
		h.ledger.release(h.timeline[0])
		h.timeline = slices.Clone(h.timeline[1:])
		h.samples = slices.Delete(h.samples, 0, len(h.samples.before(h.first()))).with(h.shown)
	}
}

// spareKeyframe returns the keyframe whose loss leaves the smallest gap for its
// distance from the generation shown, so that they stay densest near it.
func (h *history) spareKeyframe() int {
	spare, least := 0, 0.0
	for i := 1; i < len(h.keyframes)-1; i++ {
		gap := new(big.Int).Sub(h.keyframes[i+1].Generation(), h.keyframes[i-1].Generation())
		distance := new(big.Int).Sub(h.keyframes[i].Generation(), h.shown.Generation())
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

package session

import (
	"math/big"
	"slices"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

// version is what Undo returns to. Versions share their timelines, so the
// elements of a timeline are never overwritten.
type version struct {
	timeline  frames // the pattern as opened, then after each edit
	edited    bool   // whether the pattern has been edited since it was opened
	shown     life.Pattern
	selection selection
}

// patterns returns all the patterns that v keeps in memory.
func (v version) patterns() []life.Pattern {
	all := append(slices.Clip(v.timeline), v.shown)
	if f := v.selection.floating; f != nil {
		all = append(all, f.piece, f.under, f.merged)
	}
	return all
}

// change is a kind of step on the undo stack. Some kinds take in what follows them.
type change int

const (
	single  change = iota
	running        // all playing, stepping and jumping until the next edit
	nudging        // all moves of one selection by keys
)

// commit makes v the present version, as a change that can be undone. The two
// versions agree on all generations before differsFrom.
func (h *history) commit(v version, differsFrom *big.Int, kind change) {
	h.begin(kind)
	h.replace(v, differsFrom)
	h.trim()
}

// begin keeps the present version for Undo, unless the change goes on from the last one.
func (h *history) begin(kind change) {
	if kind != single && kind == h.lastChange {
		return
	}
	h.endChange()
	h.forgetAll(&h.redo)
	h.push(&h.undo)
	h.lastChange = kind
	h.trim()
}

// endChange keeps the last change from taking in any more.
func (h *history) endChange() {
	if h.ranNowhere() {
		h.release(pop(&h.undo))
	}
	h.lastChange = single
}

// ranNowhere reports whether the last change is a run that is back where it
// began, as after Reset. Undoing it would seem to do nothing.
func (h *history) ranNowhere() bool {
	if h.lastChange != running || len(h.undo) == 0 {
		return false
	}
	start := h.undo[len(h.undo)-1]
	return start.shown.Generation().Cmp(h.shown.Generation()) == 0 && slices.EqualFunc(start.timeline, h.timeline, patterns.Identical)
}

func (h *history) canUndo() bool { return len(h.undo) > 1 || len(h.undo) == 1 && !h.ranNowhere() }

// restore does an undo or a redo: it pops the version to show from one stack, and
// pushes the present version on the other.
func (h *history) restore(from, to *[]version) {
	h.endChange()
	if len(*from) == 0 {
		return
	}
	v := pop(from)
	h.push(to)
	h.replace(v, h.firstDifference(v.timeline))
	h.release(v)
	h.trim()
}

// firstDifference returns a generation before which another timeline agrees with the present one.
func (h *history) firstDifference(other frames) *big.Int {
	shared := 0
	for shared < min(len(h.timeline), len(other)) && patterns.Identical(h.timeline[shared], other[shared]) {
		shared++
	}
	if shared == 0 {
		return new(big.Int)
	}
	// Equal timelines, as before and after a run, agree on every generation that has been shown.
	first := geom.Add(h.furthest(), big.NewInt(1))
	for _, timeline := range []frames{h.timeline, other} {
		if shared < len(timeline) {
			first = earliest(first, timeline[shared].Generation())
		}
	}
	return first
}

func (h *history) push(stack *[]version) {
	h.footprint.Add(h.patterns()...)
	*stack = append(*stack, h.version)
}

// pop removes a stack's newest version, which the caller must release.
func pop(stack *[]version) version {
	last := len(*stack) - 1
	v := (*stack)[last]
	*stack = slices.Delete(*stack, last, last+1)
	return v
}

func (h *history) release(v version) { h.footprint.Remove(v.patterns()...) }

func (h *history) forgetOldest(stack *[]version) {
	h.release((*stack)[0])
	*stack = slices.Delete(*stack, 0, 1)
}

func (h *history) forgetAll(stack *[]version) {
	for len(*stack) > 0 {
		h.forgetOldest(stack)
	}
}

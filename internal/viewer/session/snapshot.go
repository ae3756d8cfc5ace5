package session

import (
	"errors"
	"math/big"
	"slices"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

// Snapshot is all that a [Player] knows and cannot compute again, in a form that
// can be encoded as JSON. A page that runs its own Player keeps one over a reload,
// which may bring a newer version of this code: add fields, but do not change them.
type Snapshot struct {
	Patterns   *patterns.Archive
	Present    archivedVersion
	Undo, Redo []archivedVersion
	LastChange change
	Samples    []Sample
	Speed      Speed
	Playing    bool
	Target     *big.Int
}

// archivedVersion is a version whose patterns are indexes into an archive.
type archivedVersion struct {
	Patterns  []int // in the order of [version.patterns]
	Timeline  int   // how many of them are the timeline
	Edited    bool
	Selection *life.Rect
}

// Snapshot returns the player's state, with about maxBytes of patterns at most. It
// leaves out the oldest changes if they do not fit, and fails with [life.ErrTooLarge]
// if the present version does not.
func (p *Player) Snapshot(maxBytes int) (Snapshot, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	h := p.history
	s := Snapshot{
		Patterns: patterns.NewArchive(maxBytes), LastChange: h.lastChange, Samples: slices.Clone(h.samples),
		Speed: p.speed, Playing: p.playing, Target: p.target,
	}
	present := s.archive([]version{h.version})
	if len(present) == 0 {
		return Snapshot{}, life.ErrTooLarge
	}
	s.Present = present[0]
	s.Undo = s.archive(h.undo)
	s.Redo = s.archive(h.redo)
	return s, nil
}

// archive adds as many of a stack's newest versions as fit.
func (s Snapshot) archive(stack []version) (kept []archivedVersion) {
	for _, v := range slices.Backward(stack) {
		indexes, fits := s.Patterns.Add(v.patterns())
		if !fits {
			break
		}
		kept = append(kept, archivedVersion{indexes, len(v.timeline), v.edited, v.selection.area})
	}
	slices.Reverse(kept)
	return kept
}

// Restore puts a snapshot in the place of all that the player knows.
func (p *Player) Restore(s Snapshot) error {
	all, err := s.Patterns.Patterns()
	if err != nil {
		return err
	}
	var versions []version
	for _, archived := range slices.Concat(s.Undo, s.Redo, []archivedVersion{s.Present}) {
		v, err := archived.unpack(all)
		if err != nil {
			return err
		}
		versions = append(versions, v)
	}
	p.command(func() {
		p.halt()
		h := &history{epoch: p.history.epoch, maxBytes: p.history.maxBytes, lastChange: s.LastChange}
		for _, v := range versions[:len(versions)-1] {
			h.footprint.Add(v.patterns()...)
		}
		h.undo = slices.Clone(versions[:len(s.Undo)])
		h.redo = slices.Clone(versions[len(s.Undo):][:len(s.Redo)])
		h.replace(versions[len(versions)-1], new(big.Int))
		h.samples = samples(s.Samples).with(h.shown, nil)
		h.trim()
		p.history = h
		p.setSpeed(s.Speed)
		p.playing = s.Playing
		p.target = s.Target
	})
	return nil
}

func (a archivedVersion) unpack(all []life.Pattern) (version, error) {
	missing := func(i int) bool { return i < 0 || i >= len(all) }
	if a.Timeline < 1 || a.Timeline >= len(a.Patterns) || slices.ContainsFunc(a.Patterns, missing) {
		return version{}, errors.New("a version lacks its patterns")
	}
	var own []life.Pattern
	for _, i := range a.Patterns {
		own = append(own, all[i])
	}
	v := version{timeline: own[:a.Timeline], edited: a.Edited, shown: own[a.Timeline], selection: selection{area: a.Selection}}
	if f := own[a.Timeline+1:]; len(f) == 3 {
		v.selection.floating = &floating{piece: f[0], under: f[1], merged: f[2]}
	}
	return v, nil
}

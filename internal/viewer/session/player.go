package session

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/viewer/patterns"
	"github.com/boundless-life/life/internal/yield"
)

// State is what a player shows at one moment. It never changes.
type State struct {
	Pattern life.Pattern
	// Start is the first pattern of the timeline, and Origin the last one there
	// that is not later than Pattern. Running Origin gives Pattern.
	Start, Origin life.Pattern
	// Edited reports that the pattern has been edited since it was opened, and
	// EditsAhead that the timeline has an edit at a later generation than Pattern's.
	Edited, EditsAhead bool
	// Revision changes whenever the timeline may have, and not by running alone.
	Revision int
	// Selection is the selected rectangle, or nil.
	Selection *life.Rect
	Playing   bool
	Speed     Speed
	// Engine names the engine that made the last step, if there was one.
	Engine string
	// First and Furthest are the earliest and the latest generation that has been shown.
	First, Furthest *big.Int
	// Target is the generation being computed, or nil. While playing it is set
	// only when a step is slow.
	Target *big.Int
	// Slow reports that reaching Target is taking long enough to show Progress,
	// which goes from 0 to 1.
	Slow             bool
	Progress         float64
	CanUndo, CanRedo bool
	// Err is why the engine stopped. It is cleared when the engine is asked to run again.
	Err error
	// Outdated is closed when there is a newer state.
	Outdated <-chan struct{}
	// Samples holds the population at a few hundred of the generations shown so far, in order.
	Samples []Sample

	selection selection
}

// Player runs a pattern and remembers its past. Its methods may be called from
// any goroutine, and do not wait for the engine.
type Player struct {
	state  atomic.Pointer[State]
	wake   chan struct{} // tells the engine's goroutine to look for work
	stop   context.CancelFunc
	done   chan struct{}
	memory int64

	mu           sync.Mutex
	history      *history
	playing      bool
	speed        Speed
	steps        uint     // how many steps have been taken at this speed
	target       *big.Int // where Step, StepBack or GoTo is going, or nil
	stepping     bool     // whether only Step has led to the target
	job          *job     // the engine's job, or nil if it has none or its result is no longer wanted
	stoppedShort bool     // whether the last job stopped before the target to make a keyframe
	engine       string
	err          error
	outdated     chan struct{}
}

// NewPlayer returns a paused player. options.Memory covers the engine and the
// history together; options.Progress is not used. The engine runs until ctx ends.
// Call Close when done.
func NewPlayer(ctx context.Context, start life.Pattern, options life.Options) *Player {
	memory := cmp.Or(options.Memory, life.DefaultMemory)
	historyBytes := budget.ViewerHistory.Of(memory)
	options.Memory = memory - historyBytes
	ctx, stop := yield.WithCancel(ctx)
	p := &Player{
		wake: make(chan struct{}, 1), stop: stop, done: make(chan struct{}), memory: memory,
		history: newHistory(start, historyBytes), speed: DefaultSpeed, outdated: make(chan struct{}),
	}
	p.publish()
	go p.run(ctx, options)
	return p
}

// Close stops the engine and gives back its memory.
func (p *Player) Close() {
	p.stop()
	<-p.done
}

// State returns the latest state.
func (p *Player) State() *State { return p.state.Load() }

// Play runs the pattern at the present speed.
func (p *Player) Play() { p.command(p.play) }

// Pause stops at the generation shown. If a GoTo is under way it is canceled,
// and the player moves on to the generation that it had reached.
func (p *Player) Pause() { p.command(p.pause) }

// Toggle pauses a player that is playing or going to a generation, and otherwise plays.
func (p *Player) Toggle() {
	p.command(func() {
		if p.playing || p.target != nil {
			p.pause()
		} else {
			p.play()
		}
	})
}

// SetSpeed changes the speed. A value off the scale is taken as the nearest end.
func (p *Player) SetSpeed(speed Speed) { p.command(func() { p.setSpeed(speed) }) }

// Faster doubles the speed.
func (p *Player) Faster() { p.command(func() { p.setSpeed(p.speed + 1) }) }

// Slower halves the speed.
func (p *Player) Slower() { p.command(func() { p.setSpeed(p.speed - 1) }) }

// Step pauses and goes forward one generation.
func (p *Player) Step() {
	p.command(func() {
		from := p.destination()
		p.history.dropEditsAfter(from)
		stepping := p.target == nil || p.stepping
		p.goTo(geom.Add(from, big.NewInt(1)))
		p.stepping = stepping
	})
}

// StepBack pauses and goes back one generation, unless it is at the first.
func (p *Player) StepBack() {
	p.command(func() { p.goTo(geom.Sub(p.destination(), big.NewInt(1))) })
}

// GoTo pauses and goes to a generation, earlier or later; one before
// [State.First] is taken as that. Pause cancels it.
func (p *Player) GoTo(generation *big.Int) { p.command(func() { p.goTo(generation) }) }

// Reset pauses and returns to the pattern as opened, with the edits made at that
// generation and in the rule that was chosen last.
func (p *Player) Reset() {
	p.command(func() {
		p.halt()
		p.history.reset()
	})
}

// Open pauses and starts anew from another pattern. It can be undone.
func (p *Player) Open(start life.Pattern) (err error) {
	p.command(func() {
		err = p.checkFits(start)
		if err == nil {
			p.halt()
			p.history.open(start)
		}
	})
	return err
}

// Edit replaces the pattern shown with what change returns for it, at the same
// generation. A player that was playing plays on. Edit fails, and changes nothing,
// if the result is off its grid or too large for the history. A result with the
// same cells and rule is not recorded as a change.
func (p *Player) Edit(change func(life.Pattern) life.Pattern) (err error) {
	p.command(func() { err = p.edit(single, change) })
	return err
}

// Paint is an Edit that puts the live cells of a stroke in a state, as far as they lie on the grid.
func (p *Player) Paint(stroke life.Pattern, state int) (err error) {
	p.command(func() {
		if r := p.history.shown.Rule(); state < 0 || state >= r.States() {
			err = fmt.Errorf("the rule %v has no state %d", r, state)
			return
		}
		err = p.edit(single, func(shown life.Pattern) life.Pattern {
			return patterns.ClipToGrid(patterns.Paint(shown, stroke, state))
		})
	})
	return err
}

// Undo pauses and returns to the moment before the last Edit or Open, with the
// selection as it was. After a run it first returns to where the run began.
func (p *Player) Undo() {
	p.command(func() {
		p.halt()
		p.history.restore(&p.history.undo, &p.history.redo)
	})
}

// Redo pauses and returns to the moment before the last Undo.
func (p *Player) Redo() {
	p.command(func() {
		p.halt()
		p.history.restore(&p.history.redo, &p.history.undo)
	})
}

// ForgetChanges leaves nothing to undo or redo.
func (p *Player) ForgetChanges() {
	p.command(func() {
		p.history.forgetAll(&p.history.undo)
		p.history.forgetAll(&p.history.redo)
	})
}

// command makes a change under the lock, and tells the front end and the engine.
func (p *Player) command(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	if p.job != nil && p.job.epoch != p.history.epoch {
		p.abandon()
	}
	p.publish()
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

func (p *Player) play() {
	if !p.playing {
		p.halt()
		p.history.dropEditsAfter(p.history.shown.Generation())
		p.history.begin(running)
		p.playing = true
	}
}

func (p *Player) pause() {
	if p.job != nil && p.target != nil {
		// p.job stays set, so that finish shows the generation that the job has reached.
		p.job.cancel()
		p.target = nil
		return
	}
	p.halt()
}

// halt stops all work at once, and leaves the generation shown as it is.
func (p *Player) halt() {
	p.abandon()
	p.playing = false
	p.target = nil
	p.steps = 0
	p.err = nil
}

// abandon stops the engine's job and ignores its result.
func (p *Player) abandon() {
	if p.job != nil {
		p.job.cancel()
		p.job = nil
	}
}

func (p *Player) setSpeed(speed Speed) {
	speed = min(max(speed, Slowest), Doubling)
	if speed == p.speed {
		return
	}
	if p.playing && speed < p.speed {
		p.abandon()
	}
	p.speed = speed
	p.steps = 0
}

// destination returns the generation that the player is going to, or else the one
// shown. Steps count from it, so that none is lost when keys come faster than the engine runs.
func (p *Player) destination() *big.Int {
	if p.target != nil {
		return p.target
	}
	return p.history.shown.Generation()
}

func (p *Player) goTo(generation *big.Int) {
	p.stepping = false
	if first := p.history.first(); generation.Cmp(first) < 0 {
		generation = first
	}
	if p.target != nil && p.job != nil && p.job.to.Cmp(generation) <= 0 {
		p.target = generation // the running job ends at or before it, so let that finish
		return
	}
	p.halt()
	if generation.Cmp(p.history.shown.Generation()) == 0 {
		return
	}
	p.history.begin(running)
	if known := p.history.nearest(generation); known.Generation().Cmp(generation) == 0 {
		p.history.show(known, nil)
	} else {
		p.target = generation
	}
}

func (p *Player) edit(kind change, apply func(life.Pattern) life.Pattern) error {
	before := p.history.shown
	after := apply(before).WithGeneration(before.Generation())
	if after.Rule() == before.Rule() && after.Equal(before) {
		return nil
	}
	if err := patterns.CheckGrid(after); err != nil {
		return err
	}
	if err := p.checkFits(after); err != nil {
		return err
	}
	p.history.edit(after, kind)
	if p.playing {
		p.history.begin(running)
	}
	p.target = nil
	p.err = nil
	return nil
}

// checkFits returns an error if a pattern is too large for the history.
func (p *Player) checkFits(pattern life.Pattern) error {
	if !p.history.fits(pattern) {
		return &life.MemoryError{Limit: p.memory}
	}
	return nil
}

// publish makes the present state the one that State returns.
func (p *Player) publish() {
	h := p.history
	outdated := p.outdated
	p.outdated = make(chan struct{})
	state := &State{
		Pattern: h.shown, Start: h.timeline[0], Origin: h.origin(), Edited: h.edited, Revision: h.epoch,
		EditsAhead: len(h.timeline.through(h.shown.Generation())) < len(h.timeline),
		Selection:  h.selection.area, selection: h.selection,
		Playing: p.playing, Speed: p.speed, Engine: p.engine,
		First: h.first(), Furthest: h.furthest(), Target: p.target,
		CanUndo: h.canUndo(), CanRedo: len(h.redo) > 0, Err: p.err, Outdated: p.outdated,
		Samples: slices.Clone(h.samples),
	}
	if j := p.job; j != nil && j.slow {
		if p.playing {
			state.Target = j.to
		}
		state.Slow = state.Target != nil
		state.Progress = j.done
	}
	p.state.Store(state)
	close(outdated)
}

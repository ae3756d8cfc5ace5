package session

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/pattern"
)

// The history has a quarter of the memory, and the engine the rest.
const historyShare = 4

// State is what a player shows at one moment. It never changes.
type State struct {
	Pattern pattern.Pattern
	Playing bool
	Speed   Speed
	// Engine names the engine that made the last step, if there was one.
	Engine string
	// First and Furthest are the ends of the generations passed.
	First, Furthest *big.Int
	// Target is the generation being computed, or nil. While playing it is set
	// only when a step is slow.
	Target *big.Int
	// Slow is whether Target is taking long enough to show Progress, which is
	// how much of the way is done, from 0 to 1.
	Slow             bool
	Progress         float64
	CanUndo, CanRedo bool
	// Err is why the engine stopped, until it is asked to run again.
	Err error
	// Outdated is closed when there is a newer state.
	Outdated <-chan struct{}

	samples []Sample
}

// Player runs a pattern and remembers its past. Its methods may be called from
// any goroutine, and do not wait for the engine.
type Player struct {
	state atomic.Pointer[State]
	wake  chan struct{} // tells the engine's goroutine to look for work
	stop  context.CancelFunc
	done  chan struct{}

	mu       sync.Mutex
	history  *history
	playing  bool
	speed    Speed
	steps    uint     // taken at this speed
	target   *big.Int // of Step, StepBack or GoTo
	job      *job     // what the engine is doing, if it is still wanted
	ranUp    bool     // whether the last job only made a keyframe
	engine   string
	err      error
	outdated chan struct{}
}

// NewPlayer returns a paused player. options.Memory covers the engine and the
// history together; options.Progress is not used. Call Close when done.
func NewPlayer(start pattern.Pattern, options life.Options) *Player {
	options.Memory = cmp.Or(options.Memory, life.DefaultMemory)
	budget := options.Memory / historyShare
	options.Memory -= budget
	ctx, stop := context.WithCancel(context.Background())
	p := &Player{
		wake: make(chan struct{}, 1), stop: stop, done: make(chan struct{}),
		history: newHistory(start, budget), speed: DefaultSpeed, outdated: make(chan struct{}),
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

// Samples returns the population at a few hundred of the generations passed, in order.
// They must not be changed.
func (p *Player) Samples() []Sample { return p.State().samples }

// Play runs the pattern at the present speed.
func (p *Player) Play() { p.command(p.play) }

// Pause stops at the generation shown. If a GoTo is under way it is canceled,
// and the player moves on to the generation that it had reached.
func (p *Player) Pause() { p.command(p.pause) }

// Toggle pauses a player that is playing or on its way somewhere, and otherwise plays.
func (p *Player) Toggle() {
	p.command(func() {
		if p.playing || p.target != nil {
			p.pause()
		} else {
			p.play()
		}
	})
}

// SetSpeed changes the speed, to the nearest that there is.
func (p *Player) SetSpeed(speed Speed) { p.command(func() { p.setSpeed(speed) }) }

// Faster doubles the speed.
func (p *Player) Faster() { p.command(func() { p.setSpeed(p.speed + 1) }) }

// Slower halves the speed.
func (p *Player) Slower() { p.command(func() { p.setSpeed(p.speed - 1) }) }

// Step pauses and goes forward one generation.
func (p *Player) Step() {
	p.command(func() {
		from := p.heading()
		p.history.dropEditsAfter(from)
		p.goTo(new(big.Int).Add(from, big.NewInt(1)))
	})
}

// StepBack pauses and goes back one generation, unless it is at the first.
func (p *Player) StepBack() {
	p.command(func() { p.goTo(new(big.Int).Sub(p.heading(), big.NewInt(1))) })
}

// GoTo pauses and goes to a generation, earlier or later; one before
// [State.First] is taken as that. Pause cancels it.
func (p *Player) GoTo(generation *big.Int) { p.command(func() { p.goTo(generation) }) }

// Reset pauses and returns to the pattern as opened, with the edits made at that generation.
func (p *Player) Reset() {
	p.command(func() {
		p.halt()
		p.history.reset()
	})
}

// Open pauses and starts anew from another pattern. It can be undone.
func (p *Player) Open(start pattern.Pattern) (err error) {
	p.command(func() {
		if err = p.history.admit(start); err == nil {
			p.halt()
			p.history.open(start)
		}
	})
	return err
}

// Edit replaces the pattern shown with what change makes of it, at the same
// generation; a player that was playing plays on. After an error, or when the
// pattern comes back as it was, nothing has changed.
func (p *Player) Edit(change func(pattern.Pattern) (pattern.Pattern, error)) (err error) {
	p.command(func() { err = p.edit(change) })
	return err
}

// Undo pauses and returns to the moment before the last Edit or Open.
func (p *Player) Undo() {
	p.command(func() {
		p.halt()
		p.history.travel(&p.history.undo, &p.history.redo)
	})
}

// Redo pauses and returns to the moment before the last Undo.
func (p *Player) Redo() {
	p.command(func() {
		p.halt()
		p.history.travel(&p.history.redo, &p.history.undo)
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
		p.playing = true
	}
}

func (p *Player) pause() {
	if p.job != nil && p.target != nil {
		// Still wanted, for the generation that it has reached.
		p.job.cancel()
		p.target = nil
		return
	}
	p.halt()
}

func (p *Player) halt() {
	p.abandon()
	p.playing, p.target, p.steps, p.err = false, nil, 0, nil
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
	p.speed, p.steps = speed, 0
}

// heading returns the generation that the player is at or on its way to, so
// that steps add up when keys come faster than the engine goes.
func (p *Player) heading() *big.Int {
	if p.target != nil {
		return p.target
	}
	return p.history.shown.Generation()
}

func (p *Player) goTo(generation *big.Int) {
	if first := p.history.first(); generation.Cmp(first) < 0 {
		generation = first
	}
	if p.target != nil && p.job != nil && p.job.to.Cmp(generation) <= 0 {
		p.target = generation // the job under way leads there
		return
	}
	p.halt()
	if known := p.history.nearest(generation); known.Generation().Cmp(generation) == 0 {
		p.history.show(known)
	} else {
		p.target = generation
	}
}

func (p *Player) edit(change func(pattern.Pattern) (pattern.Pattern, error)) error {
	before := p.history.shown
	after, err := change(before)
	if err != nil {
		return err
	}
	after = after.WithGeneration(before.Generation())
	if after.Rule() == before.Rule() && after.Equal(before) {
		return nil
	}
	if err := after.CheckGrid(); err != nil {
		return err
	}
	if err := p.history.admit(after); err != nil {
		return err
	}
	p.history.edit(after)
	p.target, p.err = nil, nil
	return nil
}

// publish makes the present state the one that State returns.
func (p *Player) publish() {
	h, outdated := p.history, p.outdated
	p.outdated = make(chan struct{})
	state := &State{
		Pattern: h.shown, Playing: p.playing, Speed: p.speed, Engine: p.engine,
		First: h.first(), Furthest: h.furthest(), Target: p.target,
		CanUndo: len(h.undo) > 0, CanRedo: len(h.redo) > 0, Err: p.err, Outdated: p.outdated,
		samples: slices.Clone(h.samples),
	}
	if j := p.job; j != nil && j.slow {
		if p.playing {
			state.Target = j.to
		}
		state.Slow, state.Progress = state.Target != nil, j.done
	}
	p.state.Store(state)
	close(outdated)
}

package session

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// A job that lasts this long shows its progress.
	slowJob = 150 * time.Millisecond
	// A keyframe is kept after this much of the engine's time, which is
	// then about the longest that a step back takes.
	keyframeWork = 50 * time.Millisecond
	// But counting a large pattern's memory takes time too: at most one part in so many.
	keepingShare = 16
	// A long way back ends with a keyframe this near, for the next step back.
	runUp = 32
)

// job is one run of the engine.
type job struct {
	from    pattern.Pattern
	to      *big.Int
	epoch   int
	ctx     context.Context
	cancel  context.CancelFunc
	hidden  bool // its result is only a keyframe
	started time.Time
	slow    bool
	done    float64 // the share of the way
}

// run is the engine's goroutine.
func (p *Player) run(ctx context.Context, options life.Options) {
	defer close(p.done)
	e := engine{options: options}
	defer e.close()
	var lastStep time.Time
	var unsaved, keeping time.Duration
	for ctx.Err() == nil {
		j, due := p.nextJob(ctx, &lastStep)
		if j == nil {
			select {
			case <-ctx.Done():
			case <-p.wake:
			case <-due:
			}
			continue
		}
		slow := time.AfterFunc(slowJob, func() { p.report(j, func() { j.slow = true }) })
		result, err := e.advance(j, func(done float64) { p.report(j, func() { j.done = done }) })
		slow.Stop()
		unsaved += time.Since(j.started)
		keep, ended := unsaved >= max(keyframeWork, keepingShare*keeping), time.Now()
		p.finish(j, result, e.name(), keep, err)
		if keep {
			unsaved, keeping = 0, time.Since(ended)
		}
	}
}

// nextJob returns work to do now, or else when to ask again, which may be never.
func (p *Player) nextJob(ctx context.Context, lastStep *time.Time) (*job, <-chan time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	h, now := p.history, time.Now()
	j := &job{epoch: h.epoch, started: now}
	switch {
	case p.target != nil:
		j.from, j.to = h.nearest(p.target), p.target
		near := new(big.Int).Sub(j.to, big.NewInt(runUp))
		if j.to.Cmp(h.shown.Generation()) < 0 && near.Cmp(j.from.Generation()) > 0 && !p.ranUp {
			j.to, j.hidden = near, true
		}
		p.ranUp = j.hidden
	case p.playing:
		interval := p.speed.interval()
		due := lastStep.Add(interval)
		if now.Before(due) {
			return nil, time.After(due.Sub(now))
		}
		// Keep the beat, but do not hurry to make up for lost time.
		if *lastStep = due; now.Sub(due) > interval {
			*lastStep = now
		}
		j.from, j.to = h.shown, new(big.Int).Add(h.shown.Generation(), p.speed.step(p.steps))
		p.steps++
	default:
		return nil, nil
	}
	j.ctx, j.cancel = context.WithCancel(ctx)
	p.job = j
	return j, nil
}

// report makes a note on a job under the lock, and publishes it if the job is slow.
func (p *Player) report(j *job, note func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	note()
	if p.job == j && j.slow {
		p.publish()
	}
}

// finish takes in what a job has reached, which is a whole generation even after an error.
func (p *Player) finish(j *job, result pattern.Pattern, engineName string, keep bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	canceled := j.ctx.Err() != nil
	j.cancel()
	if p.job != j {
		return
	}
	p.job, p.engine = nil, engineName
	h := p.history
	if err != nil && !canceled {
		p.playing, p.target, p.err = false, nil, err
	}
	if err == nil && !j.hidden || result.Generation().Cmp(h.shown.Generation()) > 0 {
		h.show(result)
	}
	if keep || j.hidden {
		h.keep(result)
	}
	if p.target != nil && p.target.Cmp(result.Generation()) == 0 {
		p.target = nil
	}
	p.publish()
}

// engine keeps a Universe, and so all that it has learned, from job to job.
type engine struct {
	options  life.Options
	universe *life.Universe
	epoch    int
	progress func(done float64)
}

func (e *engine) advance(j *job, progress func(done float64)) (pattern.Pattern, error) {
	e.progress = progress
	if !e.leadsTo(j) {
		e.close()
		options := e.options
		options.Progress = func(at life.Progress) { e.progress(at.Done) }
		universe, err := life.NewUniverse(life.Pattern(j.from), options)
		if err != nil {
			return j.from, err
		}
		e.universe, e.epoch = universe, j.epoch
	}
	err := e.universe.AdvanceBig(j.ctx, new(big.Int).Sub(j.to, e.universe.Generation()))
	return pattern.Pattern(e.universe.Pattern()), err
}

// leadsTo reports whether the universe is somewhere on the job's way.
func (e *engine) leadsTo(j *job) bool {
	if e.universe == nil || e.epoch != j.epoch {
		return false
	}
	at := e.universe.Generation()
	return j.from.Generation().Cmp(at) <= 0 && at.Cmp(j.to) <= 0
}

func (e *engine) name() string {
	if e.universe == nil {
		return ""
	}
	return e.universe.Engine().String()
}

func (e *engine) close() {
	if e.universe != nil {
		e.universe.Close()
		e.universe = nil
	}
}

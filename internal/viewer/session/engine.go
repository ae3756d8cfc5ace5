package session

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/yield"
)

// These are round numbers. The two times lie on either side of a tenth of a
// second, which is about where people begin to notice a delay.
const (
	// A job shows its progress once it has lasted for slowJob.
	slowJob = 150 * time.Millisecond
	// A keyframe is kept each time the engine has worked for keyframeWork, which
	// is then about the longest that a step back takes.
	keyframeWork = 50 * time.Millisecond
	// Keeping a keyframe walks the pattern to count its memory. The engine works
	// at least workPerKeeping times as long as that took before it keeps another.
	workPerKeeping = 16
	// A user who goes back will probably step back further. So a run to an earlier
	// generation first stops stepBackMargin generations short, and keeps a keyframe.
	stepBackMargin = 32
)

// job is one run of the engine.
type job struct {
	from         life.Pattern
	to           *big.Int
	epoch        int // the history's, when the job began
	ctx          context.Context
	cancel       context.CancelFunc
	playedFrom   *big.Int // the generation shown when the job began, or nil if the job is a jump
	keyframeOnly bool     // the result is kept, but not shown
	started      time.Time
	slow         bool
	done         float64 // the fraction of the work that is done
}

// run is the engine's goroutine.
func (p *Player) run(ctx context.Context, options life.Options) {
	defer close(p.done)
	e := engine{options: options}
	defer e.close()
	var lastStep time.Time
	var unsaved time.Duration // the engine's work since the last keyframe
	var keeping time.Duration // how long that keyframe took to keep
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
		slow := time.AfterFunc(slowJob, func() { p.updateJob(j, func() { j.slow = true }) })
		result, err := e.advance(ctx, j, func(done float64) { p.updateJob(j, func() { j.done = done }) })
		slow.Stop()
		unsaved += time.Since(j.started)
		keep := unsaved >= max(keyframeWork, workPerKeeping*keeping)
		ended := time.Now()
		p.finish(j, result, e.name(), keep, err)
		if keep {
			unsaved = 0
			keeping = time.Since(ended)
		}
	}
}

// nextJob returns the job to do now. If there is none, it returns a channel that
// delivers when the next step is due, or a nil channel if the player is paused.
func (p *Player) nextJob(ctx context.Context, lastStep *time.Time) (*job, <-chan time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	h := p.history
	now := time.Now()
	j := &job{epoch: h.epoch, started: now}
	switch {
	case p.target != nil:
		j.from, j.to = h.nearest(p.target), p.target
		near := geom.Sub(j.to, big.NewInt(stepBackMargin))
		if j.to.Cmp(h.shown.Generation()) < 0 && near.Cmp(j.from.Generation()) > 0 && !p.stoppedShort {
			j.to = near
			j.keyframeOnly = true
		}
		p.stoppedShort = j.keyframeOnly
		if p.stepping {
			j.playedFrom = h.shown.Generation() // steps that come faster than the engine runs are no jump
		}
	case p.playing:
		interval := p.speed.interval()
		due := lastStep.Add(interval)
		if now.Before(due) {
			return nil, time.After(due.Sub(now))
		}
		// Counting from when the step was due keeps the rate even. A player that
		// has fallen a whole step behind does not try to catch up.
		*lastStep = due
		if now.Sub(due) > interval {
			*lastStep = now
		}
		j.from, j.to = h.shown, geom.Add(h.shown.Generation(), p.speed.step(p.steps))
		j.playedFrom = h.shown.Generation()
		p.steps++
	default:
		return nil, nil
	}
	j.ctx, j.cancel = yield.WithCancel(ctx)
	p.job = j
	return j, nil
}

// updateJob changes a job under the lock, and publishes the change if the job is slow.
func (p *Player) updateJob(j *job, change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	if p.job == j && j.slow {
		p.publish()
	}
}

// finish records the generation that a job has reached. That generation is
// complete and correct even if the job failed or was canceled.
func (p *Player) finish(j *job, result life.Pattern, engineName string, keep bool, err error) {
	canceled := j.ctx.Err() != nil
	p.mu.Lock()
	defer p.mu.Unlock()
	j.cancel()
	if p.job != j {
		return
	}
	p.job = nil
	p.engine = engineName
	h := p.history
	if err != nil && !canceled {
		p.playing = false
		p.target = nil
		p.err = err
	}
	if err == nil && !j.keyframeOnly || result.Generation().Cmp(h.shown.Generation()) > 0 {
		h.show(result, j.playedFrom)
	}
	if keep || j.keyframeOnly {
		h.addKeyframe(result)
	}
	if p.target != nil && p.target.Cmp(result.Generation()) == 0 {
		p.target = nil
	}
	p.publish()
}

// engine keeps one Universe from job to job, so that HashLife's cache is reused.
type engine struct {
	options  life.Options
	universe *life.Universe
	epoch    int
	progress func(done float64)
}

// advance runs a job and returns the generation reached. ctx is the player's, and
// outlasts the job's, so that a canceled job still returns how far it got.
func (e *engine) advance(ctx context.Context, j *job, progress func(done float64)) (life.Pattern, error) {
	e.progress = progress
	if !e.canContinue(j) {
		e.close()
		options := e.options
		options.Progress = func(at life.Progress) { e.progress(at.Done) }
		universe, err := life.NewUniverse(j.from, options)
		if err != nil {
			return j.from, err
		}
		e.universe = universe
		e.epoch = j.epoch
	}
	err := e.universe.AdvanceBig(j.ctx, geom.Sub(j.to, e.universe.Generation()))
	reached, snapshotErr := e.universe.Snapshot(ctx)
	if snapshotErr != nil {
		return j.from, snapshotErr
	}
	return reached, err
}

// canContinue reports whether the universe is on the job's timeline, at a
// generation between the job's start and its end.
func (e *engine) canContinue(j *job) bool {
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

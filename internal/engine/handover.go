package engine

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// try runs the other engine on a copy for about the length, and gives it the
// lead if it is faster. A trial that fails in any way is just lost.
func (r *Runner) try(ctx context.Context, left *big.Int, length time.Duration, underWay watcher) {
	start := time.Now()
	p, err := r.Snapshot(ctx)
	if err != nil {
		r.policy.tried(max(length, time.Since(start))) // or calls too short for a copy would do nothing else
		return
	}
	copyBytes := r.footprint(p)
	r.policy.copied(p, time.Since(start))
	defer func() {
		r.dropCopy()
		r.policy.tried(max(length, time.Since(start)))
		r.reclaim(copyBytes)
	}()
	if h, ok := r.leader.(*hash); ok && r.policy.floundering() && h.Bytes() > r.options.Memory/2 {
		h.Forget()
	}
	room := r.options.Memory - r.leader.Bytes() - copyBytes
	if room <= 0 || r.kind == Hash && r.policy.outrunsTiles() {
		return
	}
	// The pattern may have grown much since the length was set by the last copy.
	loading, cancel := context.WithTimeout(ctx, max(length, 2*r.policy.handOver))
	defer cancel()
	rival, err := open(loading, r.kind.other(), p, r.options.Threads, room)
	if err != nil {
		return
	}
	handOver := time.Since(start)
	made, pace := race(ctx, rival, left, length, underWay)
	if !r.policy.beaten(pace) {
		rival.Close()
		return
	}
	r.leader.Close()
	rival.SetMemory(r.options.Memory)
	r.leader, r.kind = rival, r.kind.other()
	r.policy.newLeader(p, handOver)
	r.policy.pace, length = pace, 0
	r.passed(made)
}

// race steps an engine for so long, and returns its best pace: both engines
// start slowly, one with every tile awake and the other knowing nothing.
func race(ctx context.Context, e engine, n *big.Int, length time.Duration, underWay watcher) (made *big.Int, pace float64) {
	made = new(big.Int)
	deadline := time.Now().Add(length)
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	for start := time.Now(); made.Cmp(n) < 0 && start.Before(deadline); start = time.Now() {
		step, err := e.step(ctx, new(big.Int).Sub(n, made), length/4, func(*big.Int, float64) { underWay(nil, 0) })
		made.Add(made, step)
		pace = max(pace, paceOf(geom.Float(step), time.Since(start)))
		if doesNotFit(err) {
			return made, 0
		}
		if err != nil {
			break
		}
	}
	return made, pace
}

// fallBack prepares for the other engine to lead, because this one cannot hold
// the pattern. It returns the cause if that is no use.
func (r *Runner) fallBack(ctx context.Context, cause error) error {
	p, err := r.Snapshot(ctx)
	if err != nil {
		return err
	}
	if r.leader != nil {
		// HashLife would crawl on for a while with what barely fits, and then fail too.
		if r.kind == Tile && measure(p) > r.options.Memory/8 {
			return cause
		}
		r.leader.Close()
		r.reclaim(r.footprint(p))
	}
	r.leader, r.kind = nil, r.kind.other()
	return nil
}

// footprint returns the memory that p takes, or an estimate where that is too little to matter.
func (r *Runner) footprint(p pattern.Pattern) int64 {
	if unshared := p.Leaves() * float64(pattern.LeafBytes+pattern.BranchBytes); unshared < float64(r.options.Memory/16) {
		return int64(unshared)
	}
	return measure(p)
}

func measure(p pattern.Pattern) (bytes int64) {
	seen := map[*pattern.Node]bool{nil: true}
	var walk func(n *pattern.Node)
	walk = func(n *pattern.Node) {
		if seen[n] {
			return
		}
		if seen[n] = true; n.Leaf != nil {
			bytes += pattern.LeafBytes
			return
		}
		bytes += pattern.BranchBytes
		for _, child := range n.Children {
			walk(child)
		}
	}
	root, _, _ := p.Tree()
	walk(root)
	return bytes
}

// reclaim returns a dropped copy to the system, if it is large enough to break
// the cap by lying in Go's heap while the engines grow outside it.
func (r *Runner) reclaim(copyBytes int64) {
	if r.options.FreeGarbage != nil && copyBytes > budget.DroppedCopy.Of(r.options.Memory) {
		r.options.FreeGarbage()
	}
}

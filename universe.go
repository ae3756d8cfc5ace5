package life

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"runtime"
	"weak"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// Engine is a way to compute generations. All give the same cells.
type Engine int

// The engines.
const (
	// Auto measures which of the others is faster, and changes as the pattern does.
	Auto = Engine(engine.Auto)
	// Tile steps every part that is changing. It suits chaotic patterns, such as soups.
	Tile = Engine(engine.Tile)
	// Hash is HashLife, which reuses what it has computed. It suits patterns that repeat.
	Hash = Engine(engine.Hash)
	// Stream is StreamLife: HashLife that keeps opposed streams of gliders and
	// other ships apart. It suits self-constructing patterns. It is exact in every
	// rule, but gains only where ships of period 4 move as fast as in B3/S23, and
	// Auto considers it only in that rule. On a bounded grid it is used as Hash is.
	Stream = Engine(engine.Stream)
)

// Engines returns [Auto] and then every engine. Their String methods give their names.
func Engines() []Engine {
	all := make([]Engine, len(engine.Names()))
	for i := range all {
		all[i] = Engine(i)
	}
	return all
}

func (e Engine) known() bool { return e >= 0 && int(e) < len(engine.Names()) }

// Kernel returns the name of the code that steps the cells: "avx512", "avx2",
// "neon" or "go". That is the fastest which this CPU can run, unless the
// environment variable LIFE_KERNEL names another. If the variable names one that
// the CPU cannot run, Kernel returns the error that [NewUniverse] would.
func Kernel() (string, error) { return kernel.Name() }

// String returns "auto", "tile", "hash" or "stream".
func (e Engine) String() string {
	if !e.known() {
		return fmt.Sprintf("Engine(%d)", int(e))
	}
	return engine.Names()[e]
}

// DefaultMemory is the cap, 2 GiB, wherever [Options.Memory] does not set one.
const DefaultMemory int64 = engine.DefaultMemory

// Options are the settings of a [Universe]. The zero value is right for most uses.
type Options struct {
	Engine Engine
	// Threads is the most threads that work at once; 0 means GOMAXPROCS.
	Threads int
	// Memory is the most bytes that the universe holds, including the copy that
	// [Universe.Pattern] makes; 0 means [DefaultMemory]. Less memory makes
	// HashLife slower, never wrong.
	Memory int64
	// Progress, if set, is called about ten times a second during a long
	// advance, on the goroutine that asked for it. It must not use the universe.
	Progress func(Progress)
	// FreeGarbage, if set, is called during an advance after the universe has
	// dropped a large copy of its cells. That copy stays in Go's heap until the
	// collector returns it to the system, and does not count against Memory. A
	// program whose whole process must stay near the cap sets FreeGarbage to
	// [runtime/debug.FreeOSMemory]. The function must not use the universe.
	FreeGarbage func()
}

// Progress is how far an advance has come.
type Progress struct {
	// Generation is the last whole generation reached.
	Generation *big.Int
	// Done is the fraction of the generations asked for, from 0 to 1. It counts an
	// estimate of the step under way.
	Done float64
}

// Universe is a running pattern. It keeps its engine's memory between calls,
// which makes many advances cheaper than as many calls of [Pattern.Advance], and
// between advances it can be edited and read in place.
// Make one with [NewUniverse], and use it from one goroutine at a time.
type Universe struct {
	runner  *engine.Runner // nil once closed
	options Options
	scanner pattern.Scanner
}

// NewUniverse returns a universe that starts from p.
func NewUniverse(p Pattern, o Options) (*Universe, error) {
	switch {
	case !o.Engine.known():
		return nil, fmt.Errorf("unknown engine: %v", o.Engine)
	case o.Threads < 0:
		return nil, fmt.Errorf("negative number of threads: %d", o.Threads)
	case o.Memory < 0:
		return nil, fmt.Errorf("negative memory cap: %d", o.Memory)
	}
	options := engine.Options{Kind: engine.Kind(o.Engine), Threads: o.Threads, Budget: budget.New(cmp.Or(o.Memory, DefaultMemory))}
	options.Extrapolate = object.Extrapolate
	u := &Universe{options: o}
	// The cleanup below holds the runner, and the caller's functions may hold u. The
	// runner reaches those functions through a weak pointer, or u would never be freed.
	self := weak.Make(u)
	if o.Progress != nil {
		options.Progress = func(generation *big.Int, done float64) {
			self.Value().options.Progress(Progress{geom.Clone(generation), done})
		}
	}
	if o.FreeGarbage != nil {
		options.FreeGarbage = func() { self.Value().options.FreeGarbage() }
	}
	runner, err := engine.New(p.tree(), options)
	if err != nil {
		return nil, err
	}
	u.runner = runner
	// The engines' memory lies outside Go's heap, so a cleanup frees it for a forgotten
	// universe. Each method that uses that memory keeps u alive until it returns.
	runtime.AddCleanup(u, (*engine.Runner).Close, runner)
	return u, nil
}

// Advance makes n generations. After any error, be it ctx's or [ErrOutOfMemory],
// the universe holds a whole, correct generation on the way, and can go on.
func (u *Universe) Advance(ctx context.Context, n int64) error {
	return u.AdvanceBig(ctx, big.NewInt(n))
}

// AdvanceBig is [Universe.Advance] for any count.
func (u *Universe) AdvanceBig(ctx context.Context, n *big.Int) error {
	defer runtime.KeepAlive(u)
	if u.runner == nil {
		return ErrClosed
	}
	if n = geom.Clone(n); n.Sign() < 0 {
		return negativeGenerations(n)
	}
	return u.runner.Advance(ctx, n)
}

// Pattern returns the generation reached. Later advances do not change it.
func (u *Universe) Pattern() Pattern {
	defer runtime.KeepAlive(u)
	if u.runner == nil {
		return Pattern{}
	}
	return Pattern(u.runner.Pattern())
}

// Snapshot is [Universe.Pattern] for a caller that may be interrupted, since a
// gigabyte of cells takes seconds to copy. It fails only if ctx ends or the
// universe is closed.
func (u *Universe) Snapshot(ctx context.Context) (Pattern, error) {
	defer runtime.KeepAlive(u)
	if u.runner == nil {
		return Pattern{}, ErrClosed
	}
	p, err := u.runner.Snapshot(ctx)
	return Pattern(p), err
}

// Generation returns the number of the generation reached.
func (u *Universe) Generation() *big.Int {
	if u.runner == nil {
		return new(big.Int)
	}
	return geom.Clone(u.runner.Generation())
}

// Population returns the number of live cells. It counts them in the engine,
// which costs less than the copy that [Universe.Pattern] makes.
func (u *Universe) Population() *big.Int {
	defer runtime.KeepAlive(u)
	if u.runner == nil {
		return new(big.Int)
	}
	return u.runner.Population()
}

// Engine returns the engine that ran last, [Tile], [Hash] or [Stream]. Before
// any has, it is the one that [Options] named.
func (u *Universe) Engine() Engine {
	if u.runner == nil {
		return Auto
	}
	return Engine(u.runner.Kind())
}

// Close gives the memory back at once, and leaves the universe empty. A
// universe that is forgotten instead is freed by the garbage collector.
func (u *Universe) Close() {
	if u.runner != nil {
		u.runner.Close()
	}
	u.runner = nil
}

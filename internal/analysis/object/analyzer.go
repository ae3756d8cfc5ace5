package object

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

const (
	// reach is the greatest distance, along either axis, at which cells have a neighbor in common.
	reach = 2
	// MaxCoordinate bounds the cells given to this package, in every direction.
	// It leaves room in an int64 for sums and differences of coordinates.
	MaxCoordinate = 1 << 60
	// DefaultMemory is the budget of an analyzer whose user sets no cap. It allows
	// 2^24 cells in the phases of one object, and a census's results depend on that.
	DefaultMemory = 512 << 20
	// cellBytes is the size of a geom.Cell.
	cellBytes = 16
	// SeparatedCellBytes is the memory that separating a generation takes for each of
	// its cells. It allows for eight copies of a cell, in lists and indexes.
	SeparatedCellBytes = 8 * cellBytes
	// leafBytes estimates the tiles that one leaf of a dense pattern takes. A leaf
	// has 4/9 of the area of a tile, which takes about 900 bytes.
	leafBytes = 400
)

// ErrNotPeriodic means that no period was found within the limit given. A later
// generation, or a higher limit, may still have one.
var ErrNotPeriodic = errors.New("not periodic")

var errDoesNotFit = fmt.Errorf("%w to follow cell by cell", pattern.ErrTooLarge)

// Analyzer examines shapes in one rule. It keeps scratch memory and the codes that
// it has worked out, so each goroutine needs its own. It must be closed.
type Analyzer struct {
	ctx        context.Context
	rule       rule.Rule
	symmetries []pattern.Symmetry
	stepper    *kernel.Stepper
	memory     *budget.Budget
	maxCells   int64 // in all the phases of one object
	// phases holds the bytes of the objects that the present call has found. They
	// are the caller's to count once the call returns.
	phases *budget.Budget
	// scratch is for short runs. A method must be done with it before calling another method.
	scratch *tile.Observer
	codes   map[string]string // apgcodes, by the cells of a phase
}

// NewAnalyzer returns an Analyzer for the rule r on the plane. It reserves its
// tiles from memory, whose limit also bounds the size of an object. Once ctx is
// done, the analyzer's methods fail with ctx's error.
func NewAnalyzer(ctx context.Context, r rule.Rule, memory *budget.Budget) (*Analyzer, error) {
	if !r.Plain() {
		return nil, fmt.Errorf("%w %v: objects are analyzed in only two states without B0", rule.ErrUnsupported, r)
	}
	stepper, err := kernel.New(r)
	if err != nil {
		return nil, err
	}
	an := &Analyzer{
		ctx:        ctx,
		rule:       r,
		symmetries: SymmetriesOf(r),
		stepper:    stepper,
		memory:     memory,
		maxCells:   budget.Phases.Of(memory.Limit()) / cellBytes,
		phases:     memory.UpTo(memory.Limit()),
		codes:      map[string]string{},
	}
	an.scratch = an.NewObserver()
	return an, nil
}

// Close gives back the analyzer's memory. The objects that it found stay valid,
// and it may be used again if it is then closed again.
func (an *Analyzer) Close() { an.scratch.Close() }

// SetContext replaces the context that the analyzer was made with.
func (an *Analyzer) SetContext(ctx context.Context) {
	an.scratch.Close()
	an.ctx = ctx
	an.scratch = an.NewObserver()
}

// cells lists the cells of a run, if there is room now to separate so many. A shape
// of any size may explode when it is run, so no run is listed without this check.
func (an *Analyzer) cells(run *tile.Observer) (Shape, error) {
	room := an.memory.Part(budget.Separation)
	defer room.Close()
	if err := room.Reserve(run.Population * SeparatedCellBytes); err != nil {
		return nil, err
	}
	return run.Cells(), nil
}

func (an *Analyzer) errTooManyCells() error {
	return fmt.Errorf("%w: the phases of one object have over %d cells", pattern.ErrTooLarge, an.maxCells)
}

// InRange reports whether the coordinates of p are small enough for this package.
func InRange(p pattern.Pattern) bool {
	box, most := p.Bounds(), big.NewInt(MaxCoordinate/2)
	return box.X.CmpAbs(most) < 0 && box.Y.CmpAbs(most) < 0 && box.Width.Cmp(most) < 0 && box.Height.Cmp(most) < 0
}

// NewObserver returns an empty observer for the analyzer's rule. It must be closed.
func (an *Analyzer) NewObserver() *tile.Observer {
	return tile.NewObserver(an.ctx, an.stepper, an.memory.Part(budget.Observer))
}

// Observe returns an observer that holds the cells of p. It must be closed. A
// pattern that is unlikely to fit is refused at once, with [pattern.ErrTooLarge].
func (an *Analyzer) Observe(p pattern.Pattern) (*tile.Observer, error) {
	if !InRange(p) || p.Leaves()*leafBytes > float64(budget.Observer.Of(an.memory.Limit())) {
		return nil, errDoesNotFit
	}
	observer := an.NewObserver()
	if err := observer.LoadPattern(p); err != nil {
		observer.Close()
		return nil, err
	}
	return observer, nil
}

// NewRecorder is [Analyzer.Observe] for a recorder, which uses at most so many
// threads. p must have a cell.
func (an *Analyzer) NewRecorder(p pattern.Pattern, threads int) (*tile.Recorder, error) {
	observer, err := an.Observe(p)
	if err != nil {
		return nil, err
	}
	return tile.NewRecorder(observer, threads), nil
}

// Advance returns a shape so many generations later.
func (an *Analyzer) Advance(s Shape, generations int64) (Shape, error) {
	if err := an.scratch.Load(s); err != nil {
		return nil, err
	}
	if err := an.scratch.Advance(generations); err != nil {
		return nil, err
	}
	return an.cells(an.scratch)
}

package identify

import (
	"math/big"

	"github.com/boundless-life/life/internal/budget"

	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/pattern"
)

// gridObserver observes each generation of a pattern on any grid. It must be closed.
type gridObserver struct {
	*tile.Observer
	search *search
	// runner steps a bounded grid, which the observer cannot. It is nil on the plane.
	runner *engine.Runner
}

func (s *search) observe(p pattern.Pattern) (*gridObserver, error) {
	observer, err := s.analyzer.Observe(p)
	if err != nil {
		return nil, err
	}
	o := &gridObserver{Observer: observer, search: s}
	if s.bounded {
		o.runner, err = engine.New(p, s.fate.EngineOptions(budget.Observer))
		if err != nil {
			observer.Close()
			return nil, err
		}
	}
	return o, nil
}

// step makes one generation.
func (o *gridObserver) step() error {
	o.search.fate.Reach(o.Generation)
	if o.runner == nil {
		return o.Step()
	}
	if err := o.runner.Advance(o.search.ctx, big.NewInt(1)); err != nil {
		return err
	}
	return o.Replace(o.runner.Pattern())
}

func (o *gridObserver) close() {
	o.Close()
	if o.runner != nil {
		o.runner.Close()
	}
}

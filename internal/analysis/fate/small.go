package fate

import (
	"context"
	"math/big"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/pattern"
)

// AdvanceSmall returns a small pattern on the plane, n generations later. It uses
// the tile engine directly, because the runs of a bisection are too short to gain
// from a choice of engines.
func AdvanceSmall(ctx context.Context, p pattern.Pattern, n int64, memory *budget.Budget) (pattern.Pattern, error) {
	if n == 0 {
		return p, nil
	}
	engine, err := loadTiles(ctx, p, memory)
	if err != nil {
		return p, err
	}
	defer engine.Close()
	if _, err := engine.Advance(ctx, n); err != nil {
		return p, err
	}
	return p.WithCells(engine.Pattern()).WithGeneration(big.NewInt(generationOf(p) + n)), nil
}

// loadTiles returns a tile engine of one thread that holds p. It must be closed.
func loadTiles(ctx context.Context, p pattern.Pattern, memory *budget.Budget) (*tile.Engine, error) {
	engine, err := tile.New(p.Rule(), 1, memory)
	if err != nil {
		return nil, err
	}
	if err := engine.Load(ctx, p); err != nil {
		engine.Close()
		return nil, err
	}
	return engine, nil
}

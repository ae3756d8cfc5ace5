package engine

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/pattern"
)

// tiles adapts the tile engine to the engine interface.
type tiles struct {
	*tile.Engine
}

// endless stands for a distance or a count without limit. It leaves room to add to it in an int64.
const endless = 1 << 62

func openTiles(ctx context.Context, p pattern.Pattern, threads int, memory *budget.Budget) (engine, error) {
	e, err := tile.New(p.Rule(), threads, memory.Part(budget.Tiles))
	if err != nil {
		return nil, err
	}
	if err := e.Load(ctx, p); err != nil {
		e.Close()
		return nil, err
	}
	if p.Rule().IsLife() {
		e.LetGlidersEscape()
	}
	return tiles{e}, nil
}

func (t tiles) step(ctx context.Context, n *big.Int, slice time.Duration, _ stepProgress) (*big.Int, error) {
	until := time.Now().Add(slice)
	if n.IsInt64() {
		made, err := t.AdvanceUntil(ctx, n.Int64(), until)
		return big.NewInt(made), err
	}
	made, err := t.AdvanceUntil(ctx, endless, until)
	if err == nil && t.Awake() == 0 {
		// No whole round will change a tile again, so all the whole rounds of n are skipped.
		wholeRounds := new(big.Int).AndNot(n, big.NewInt(kernel.Halo-1))
		t.Idle(new(big.Int).Sub(wholeRounds, big.NewInt(made)))
		return wholeRounds, nil
	}
	return big.NewInt(made), err
}

func (t tiles) Population() *big.Int { return big.NewInt(t.Engine.Population()) }

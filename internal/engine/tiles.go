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

// tiles is the tile engine as an engine.
type tiles struct {
	*tile.Engine
}

// tileShare is the part of a cap that tiles may take: a copy is about as large
// as they are while it is being made.
func tileShare(memory int64) int64 { return memory / 2 }

func openTiles(ctx context.Context, p pattern.Pattern, threads int, memory int64) (engine, error) {
	e, err := tile.New(p.Rule(), threads, budget.New(tileShare(memory)))
	if err == nil {
		err = e.Load(ctx, p)
	}
	if err != nil {
		return nil, err
	}
	if p.Rule().IsLife() {
		e.LetGlidersEscape()
	}
	return tiles{e}, nil
}

func (t tiles) step(ctx context.Context, n *big.Int, slice time.Duration, _ watcher) (*big.Int, error) {
	until := time.Now().Add(slice)
	if n.IsInt64() {
		made, err := t.AdvanceUntil(ctx, n.Int64(), until)
		return big.NewInt(made), err
	}
	made, err := t.AdvanceUntil(ctx, 1<<62, until)
	if err == nil && t.Awake() == 0 { // no round will ever change anything
		rounds := new(big.Int).AndNot(n, big.NewInt(kernel.Halo-1))
		t.Idle(new(big.Int).Sub(rounds, big.NewInt(made)))
		return rounds, nil
	}
	return big.NewInt(made), err
}

func (t tiles) population() *big.Int { return big.NewInt(t.Population()) }

func (t tiles) SetMemory(bytes int64) { _ = t.SetBudget(budget.New(tileShare(bytes))) }

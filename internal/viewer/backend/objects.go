package backend

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/yield"
)

// These round numbers keep the list of objects from delaying Identify's answer or swamping the page.
const (
	objectsTime         = 5 * time.Second
	maxKinds, maxPlaces = 100, 500
	// Each part that is not periodic is run for the longest period sought. That is
	// usualPeriod, unless Identify has found a longer one.
	usualPeriod = 64
)

// objectList says where the objects of one generation are. page/protocol.js explains the fields.
type objectList struct {
	Title      string        `json:"title"`
	Generation integer       `json:"generation"`
	Kinds      []*objectKind `json:"kinds"`
}

type objectKind struct {
	Name   string      `json:"name"`
	Count  int         `json:"count"`
	Places []*wireRect `json:"places"`
}

// listObjects returns the periodic objects of p, so many generations later, with the
// commonest kind first. The list is an extra, so it is nil if it cannot be made in time.
func listObjects(ctx context.Context, p life.Pattern, later int64, found identify.Result, o life.Options) *objectList {
	ctx, cancel := yield.WithTimeout(ctx, objectsTime)
	defer cancel()
	p, err := advanced(ctx, p, later, o)
	if err != nil {
		return nil
	}
	period := max(usualPeriod, found.Period)
	for _, object := range found.Objects {
		period = max(period, object.Period)
	}
	objects, err := p.Objects(ctx, life.ObjectOptions{MaxPeriod: period, Memory: o.Memory})
	if err != nil {
		return nil
	}
	var kinds []*objectKind
	byCode := map[string]*objectKind{}
	for _, object := range objects {
		if object.Period == 0 {
			continue
		}
		kind := byCode[object.Apgcode]
		if kind == nil {
			kind = &objectKind{Name: shorten(cmp.Or(object.Name, object.Apgcode), maxName)}
			byCode[object.Apgcode] = kind
			kinds = append(kinds, kind)
		}
		kind.Count++
		if kind.Count <= maxPlaces {
			kind.Places = append(kind.Places, toWire(object.Cells.Bounds()))
		}
	}
	if len(kinds) == 0 {
		return nil
	}
	slices.SortStableFunc(kinds, func(a, b *objectKind) int { return b.Count - a.Count })
	return &objectList{"Objects at generation " + count.Short(p.Generation()), integer{p.Generation()}, kinds[:min(len(kinds), maxKinds)]}
}

func advanced(ctx context.Context, p life.Pattern, generations int64, o life.Options) (life.Pattern, error) {
	if generations == 0 {
		return p, nil
	}
	universe, err := life.NewUniverse(p, o)
	if err != nil {
		return p, err
	}
	defer universe.Close()
	if err := universe.AdvanceBig(ctx, big.NewInt(generations)); err != nil {
		return p, err
	}
	return universe.Snapshot(ctx)
}

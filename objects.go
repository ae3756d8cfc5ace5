package life

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/boundless-life/life/internal/analysis/catalog"
	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// Object is a still life, an oscillator or a spaceship in its place in a pattern, or
// else a part of the pattern that is not periodic.
type Object struct {
	// Cells are the object's cells now, where they are, with the pattern's rule and generation.
	Cells Pattern
	// Apgcode is canonical, and "" for a part that is not periodic. For a huge object
	// it is ov_s, ov_p or ov_q, and its population or period.
	Apgcode string
	// Name is "" unless the object is a built-in pattern.
	Name string
	// Period is the least time after which the cells, left to themselves, return
	// moved by (DX, DY). It is 0 for a part that is not periodic.
	Period, DX, DY int64
}

// MarshalJSON gives what "life objects --json" prints for the object. Its box and
// population are decimal strings, and its cells are left out.
func (o Object) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Apgcode string `json:"apgcode"`
		Name    string `json:"name"`
		boxJSON
		Population string `json:"population"`
		Period     int64  `json:"period"`
		DX         int64  `json:"dx"`
		DY         int64  `json:"dy"`
	}{o.Apgcode, o.Name, newBoxJSON(o.Cells.Bounds()), o.Cells.Population().String(), o.Period, o.DX, o.DY})
}

// boxJSON is a rectangle in decimal strings, since JSON's numbers are often read as floats.
type boxJSON struct {
	X      string `json:"x"`
	Y      string `json:"y"`
	Width  string `json:"width"`
	Height string `json:"height"`
}

func newBoxJSON(r Rect) boxJSON {
	return boxJSON{decimal(r.X), decimal(r.Y), decimal(r.Width), decimal(r.Height)}
}

// decimal is [big.Int.String], but several times as fast for the ordinary numbers of a long list.
func decimal(n *big.Int) string {
	if n = geom.OrZero(n); n.IsInt64() {
		return strconv.FormatInt(n.Int64(), 10)
	}
	return n.String()
}

// ObjectOptions are the settings of [Pattern.Objects]. The zero value is right for most uses.
type ObjectOptions struct {
	// MaxPeriod is the longest period to look for. If it is 0, periods are sought up to
	// 4,096, or less far in a pattern that takes much time or memory to run.
	MaxPeriod int64
	// Memory is about the most bytes to use; 0 means [DefaultMemory]. Each live cell takes 512.
	Memory int64
}

// Objects divides p into still lifes, oscillators, spaceships and parts that are not
// periodic. Each live cell is in exactly one, and they come in the reading order of
// their first cells. Settled ash gives the objects that a census counts.
//
// An object is what its cells are when left to themselves, so two gliders that are going
// to collide are two gliders. For the same reason the edges of a bounded grid play no part.
//
// Objects ignores the marks of a History rule. It fails with [ErrUnsupportedRule] for Generations,
// B0 and walls, and otherwise only with ctx's error or [ErrOutOfMemory].
func (p Pattern) Objects(ctx context.Context, o ObjectOptions) ([]Object, error) {
	analyzer, regions, err := p.partition(ctx, o)
	if err != nil {
		return nil, err
	}
	defer analyzer.Close()
	type placed struct {
		Object
		x, y *big.Int // the first cell
	}
	var all []placed
	names := map[string]string{} // by apgcode, since the catalog is slow to search
	for _, r := range regions {
		for _, part := range r.parts {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			found, err := r.describe(analyzer, part, names)
			if err != nil {
				return nil, err
			}
			first := part.Cells[0]
			all = append(all, placed{found, geom.Add(r.x, big.NewInt(first.X)), geom.Add(r.y, big.NewInt(first.Y))})
		}
	}
	slices.SortFunc(all, func(a, b placed) int { return cmp.Or(a.y.Cmp(b.y), a.x.Cmp(b.x)) })
	objects := make([]Object, len(all))
	for i := range all {
		objects[i] = all[i].Object
	}
	return objects, nil
}

// region is the parts of a pattern that are near enough to share int64 coordinates.
type region struct {
	blank pattern.Pattern // has the pattern's rule and generation
	x, y  *big.Int        // where the parts' cell (0, 0) is
	parts []object.Part
}

// describe returns a part of r as the public type. It adds the part's name to names.
func (r region) describe(analyzer *object.Analyzer, part object.Part, names map[string]string) (_ Object, err error) {
	// From its own corner a small object fills one leaf, wherever it lies in the region.
	corner := part.Cells.Box().Min
	cells := part.Cells.Moved(corner.Mul(-1)).Pattern().Move(geom.Add(r.x, big.NewInt(corner.X)), geom.Add(r.y, big.NewInt(corner.Y)))
	found := Object{Cells: Pattern(r.blank.WithCells(cells))}
	if part.Object == nil {
		return found, nil
	}
	found.Period = part.Object.Period
	found.DX, found.DY = part.Object.Move.X, part.Object.Move.Y
	found.Apgcode, err = analyzer.Code(part.Object)
	if err != nil {
		return Object{}, err
	}
	if _, ok := names[found.Apgcode]; !ok {
		names[found.Apgcode] = catalog.NameOf(found.Apgcode, r.blank.Rule().Base())
	}
	found.Name = names[found.Apgcode]
	return found, nil
}

// bytesPerPartitionedCell is about what the process takes for ash, whose objects have few
// cells to share the cost of their phases, their Pattern and their place in lists.
const bytesPerPartitionedCell = 512

// partition divides p into parts. The analyzer that it returns must be closed.
func (p Pattern) partition(ctx context.Context, o ObjectOptions) (*object.Analyzer, []region, error) {
	if o.MaxPeriod < 0 {
		return nil, nil, fmt.Errorf("negative period: %d", o.MaxPeriod)
	}
	memory, err := newBudget(o.Memory)
	if err != nil {
		return nil, nil, err
	}
	cells, err := object.Plain(p.tree())
	if err != nil {
		return nil, nil, err
	}
	if cells.Mass()*bytesPerPartitionedCell > float64(memory.Limit()) {
		return nil, nil, memory.Exceeded()
	}
	analyzer, err := object.NewAnalyzer(ctx, cells.Rule().OnPlane(), memory)
	if err != nil {
		return nil, nil, err
	}
	blank := pattern.Pattern{}.WithRule(p.tree().Rule()).WithGeneration(p.tree().Generation())
	var regions []region
	for _, piece := range object.PiecesInRange(cells) {
		box := piece.Bounds()
		parts, err := analyzer.Partition(object.ShapeOf(piece.AtOrigin()), o.MaxPeriod)
		if err != nil {
			analyzer.Close()
			return nil, nil, err
		}
		regions = append(regions, region{blank, box.X, box.Y, parts})
	}
	return analyzer, regions, nil
}

// newBudget returns the budget for the Memory field of some options.
func newBudget(memory int64) (*budget.Budget, error) {
	if memory < 0 {
		return nil, fmt.Errorf("negative memory cap: %d", memory)
	}
	return budget.New(cmp.Or(memory, DefaultMemory)), nil
}

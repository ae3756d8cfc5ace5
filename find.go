package life

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// FindOptions are the settings of [Pattern.Find]. The zero value is right for most uses.
type FindOptions struct {
	// SameOrientation finds only copies that are neither turned nor flipped.
	SameOrientation bool
	// SamePhase finds only copies that are in the needle's own phase.
	SamePhase bool
	// Margin is how far from each cell of a copy no other cell may live, up to 31. 0 means 1,
	// so that nothing touches the copy. At 2, nothing affects it in the next generation.
	Margin int64
	// Memory is about the most bytes to use in Find, and in each method of its result;
	// 0 means [DefaultMemory].
	Memory int64
}

// Match is one copy of a needle. The copy is the needle advanced by Phase generations,
// turned by [Pattern.Turn], then flipped by [Pattern.FlipX] if Flip is set, and moved to
// Bounds. Where several ways lead to the same cells, the one with the least Phase is given,
// then one without Flip, and then that with the least Turn.
type Match struct {
	Bounds Rect
	Phase  int64
	Turn   int
	Flip   bool
}

// MarshalJSON gives what "life find --json" prints for the match. Its box is in decimal strings.
func (m Match) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		boxJSON
		Phase int64 `json:"phase"`
		Turn  int   `json:"turn"`
		Flip  bool  `json:"flip"`
	}{newBoxJSON(m.Bounds), m.Phase, m.Turn, m.Flip})
}

// Matches are the copies of a needle in a pattern. Like a pattern's repeated parts,
// repeated copies are stored once, so there can be 10^99. The zero Matches has none.
type Matches struct {
	pattern  pattern.Pattern
	needle   geom.Rect // its bounds, as it was given
	variants []variant
	copies   pattern.Copies // the index of a template is that of its variant
	memory   int64
}

// variant is one way that a needle can look.
type variant struct {
	phase    int64
	symmetry pattern.Symmetry
	anchor   geom.Cell       // where its first cell is, if the needle starts with its top left at (0, 0)
	cells    pattern.Pattern // moved so that the first is (0, 0)
}

// Find returns the copies of needle in p that stand clear of other cells. It seeks every
// orientation that p's rule treats alike. If the needle is an oscillator or a spaceship in that
// rule, with a period of up to 4,096, it seeks every phase. The edges of a bounded grid play no part.
//
// The time taken grows with the distinct parts of p, and not with its population. Find fails if
// the needle is empty, with ctx's error, with [ErrTooLarge], or with [ErrOutOfMemory]. It ignores
// the marks of a History rule, and fails with [ErrUnsupportedRule] for Generations, B0 and walls.
func (p Pattern) Find(ctx context.Context, needle Pattern, o FindOptions) (Matches, error) {
	if o.Margin < 0 || o.Margin > pattern.MaxMargin {
		return Matches{}, fmt.Errorf("a margin must be from 1 to %d, not %d", pattern.MaxMargin, o.Margin)
	}
	live, err := object.Plain(p.tree())
	if err != nil {
		return Matches{}, err
	}
	r := live.Rule()
	needle = needle.WithRule(Rule(r))
	if needle.tree().Empty() {
		return Matches{}, errors.New("the needle has no live cell")
	}
	memory, err := newBudget(o.Memory)
	if err != nil {
		return Matches{}, err
	}
	whole, err := object.Whole(ctx, needle.tree().AtOrigin(), memory, !o.SamePhase)
	if err != nil {
		return Matches{}, fmt.Errorf("the needle: %w", err)
	}
	symmetries := object.SymmetriesOf(r)
	if o.SameOrientation {
		symmetries = symmetries[:1]
	}
	// A needle with a symmetry of its own is found in the first orientation that fits.
	slices.SortFunc(symmetries, func(a, b pattern.Symmetry) int { return cmp.Compare(preference(a), preference(b)) })

	meter := pattern.NewMeter(ctx, memory)
	m := Matches{pattern: p.tree(), needle: needle.tree().Bounds(), memory: o.Memory}
	var templates []pattern.Template
	seen := map[Key]bool{}
	for phase, cells := range whole.Phases {
		tree := cells.Pattern()
		for _, symmetry := range symmetries {
			image := meter.Transform(tree, symmetry)
			if meter.Err() != nil {
				return Matches{}, meter.Err()
			}
			key := Pattern(image.AtOrigin()).Key()
			if seen[key] {
				continue
			}
			seen[key] = true
			t := meter.NewTemplate(image, cmp.Or(o.Margin, 1))
			templates = append(templates, t)
			m.variants = append(m.variants, variant{int64(phase), symmetry, t.Anchor, fromAnchor(image, t.Anchor)})
		}
	}
	m.copies = meter.Find(live, templates)
	if meter.Err() != nil {
		return Matches{}, meter.Err()
	}
	return m, nil
}

// preference ranks the symmetries: those without a flip first, and then by their turns.
func preference(s pattern.Symmetry) int {
	quarters, flip := s.TurnAndFlip()
	if flip {
		return 4 + quarters
	}
	return quarters
}

// fromAnchor returns p moved so that the cell anchor is (0, 0).
func fromAnchor(p pattern.Pattern, anchor geom.Cell) pattern.Pattern {
	return p.Move(big.NewInt(-anchor.X), big.NewInt(-anchor.Y))
}

// Count returns the number of copies.
func (m Matches) Count() *big.Int { return m.copies.Count() }

// matchBytes is the size of a Match and its four integers, rounded up.
const matchBytes = 256

// List returns the copies, in the reading order of the top-left corners of their bounds.
// It fails with ctx's error, or with [ErrOutOfMemory] if there are too many.
func (m Matches) List(ctx context.Context) ([]Match, error) {
	memory, n := budget.New(cmp.Or(m.memory, DefaultMemory)), m.Count()
	if geom.Float(n)*matchBytes > float64(budget.Listed.Of(memory.Limit())) {
		return nil, fmt.Errorf("listing %s matches: %w", count.Short(n), memory.Exceeded())
	}
	boxes := make([]geom.Rect, len(m.variants))
	for i, v := range m.variants {
		boxes[i] = v.cells.Bounds()
	}
	list := make([]Match, 0, n.Int64())
	for c := range m.copies.All() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		v, box := m.variants[c.Template], boxes[c.Template]
		turn, flip := v.symmetry.TurnAndFlip()
		bounds := Rect{c.X.Add(c.X, box.X), c.Y.Add(c.Y, box.Y), geom.Clone(box.Width), geom.Clone(box.Height)}
		list = append(list, Match{bounds, v.phase, turn, flip})
	}
	slices.SortFunc(list, func(a, b Match) int { return cmp.Or(a.Bounds.Y.Cmp(b.Bounds.Y), a.Bounds.X.Cmp(b.Bounds.X)) })
	return list, nil
}

// Replace returns the pattern with each copy taken out, and replacement put in. The
// replacement keeps its position relative to the needle, and is turned and flipped with each copy.
// If it is an oscillator or a spaceship it is also advanced by the copy's phase, so that a
// glider replaced by itself stays as it is. An empty replacement deletes the copies.
//
// Replace fails with ctx's error, [ErrTooLarge], [ErrOutOfMemory] or an [*OffGridError].
func (m Matches) Replace(ctx context.Context, replacement Pattern) (Pattern, error) {
	if m.variants == nil {
		return Pattern{}, nil
	}
	memory := budget.New(cmp.Or(m.memory, DefaultMemory))
	placed := replacement.tree().Move(geom.Neg(m.needle.X), geom.Neg(m.needle.Y)).WithRule(m.pattern.Rule().Base())
	whole, err := object.Whole(ctx, placed, memory, m.variants[len(m.variants)-1].phase > 0)
	if err != nil {
		return Pattern{}, fmt.Errorf("the replacement: %w", err)
	}
	meter := pattern.NewMeter(ctx, memory)
	var old, fresh []pattern.Pattern
	for _, v := range m.variants {
		old = append(old, v.cells)
		fresh = append(fresh, fromAnchor(meter.Transform(whole.At(v.phase).Pattern(), v.symmetry), v.anchor))
	}
	rest := meter.Combine(m.pattern, pattern.Difference, meter.Draw(m.copies, old))
	return metered(meter, meter.Combine(rest, pattern.Union, meter.Draw(m.copies, fresh)))
}

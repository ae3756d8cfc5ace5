package render

import (
	"cmp"
	"context"

	"github.com/boundless-life/life/internal/pattern"
)

// openFrames is the length of an animation that nothing else decides.
const openFrames = 200

// direct chooses what an animation of p shows, and lays out its first frame.
func (o Options) direct(ctx context.Context, p pattern.Pattern) (film, layout, error) {
	f := newFilm(p, cmp.Or(o.Frames, openFrames), cmp.Or(o.Step, bigInt(1)))
	s, err := f.survey(ctx, o)
	if err != nil {
		return f, layout{}, err
	}
	l, err := o.layOut(s, f.frames)
	return f, l, err
}

package identify

import (
	"context"
	"fmt"
	"math/big"
	"testing"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/analysis/object"
)

// patient leaves room for a loaded machine, so that no test depends on the clock.
var patient = Options{Timeout: time.Minute}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func named(name string) life.Pattern { return must(life.Named(name)) }

func parse(rle string) life.Pattern { return must(life.Parse(rle)) }

func inRule(p life.Pattern, rule string) life.Pattern { return p.WithRule(must(life.ParseRule(rule))) }

// identified returns the result for p, once it has been checked by running p.
func identified(t *testing.T, p life.Pattern, o Options) Result {
	t.Helper()
	r, err := Pattern(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	if err := verify(t.Context(), p, r); err != nil {
		t.Errorf("%v\n%v\n%v", err, r, p)
	}
	return r
}

// verify checks a result by running the pattern on the engines. It shares no code with the search.
func verify(ctx context.Context, p life.Pattern, r Result) (err error) {
	c := checker{ctx: ctx, start: p}
	switch r.Fate {
	case Dies:
		c.expect(c.at(r.Lifespan).Population().Sign() == 0, "it lives at its lifespan")
		c.expect(r.Lifespan == 0 || c.at(r.Lifespan-1).Population().Sign() > 0, "it dies earlier")
	case StillLife, Oscillator, Spaceship:
		c.period(0, r, func(p life.Pattern) life.Pattern { return p })
	case Settles:
		c.settles(r)
	case Gun, Puffer, Rake:
		c.emits(r)
	case Grows, Unknown:
		c.expect(!r.Proved, "a trend is no proof")
	}
	return c.err
}

type checker struct {
	ctx   context.Context
	start life.Pattern
	err   error
}

func (c *checker) expect(ok bool, problem string) {
	if !ok && c.err == nil {
		c.err = fmt.Errorf("wrong: %s", problem)
	}
}

func (c *checker) at(n int64) life.Pattern { return c.after(c.start, n) }

func (c *checker) after(p life.Pattern, n int64) life.Pattern {
	u := must(life.NewUniverse(p, life.Options{Threads: 1}))
	defer u.Close()
	if err := u.Advance(c.ctx, n); err != nil && c.err == nil {
		c.err = err
	}
	return u.Pattern()
}

// period checks that what is in view returns after the period, and after no divisor of it.
func (c *checker) period(from int64, r Result, view func(life.Pattern) life.Pattern) {
	p := c.at(from)
	for parts := int64(1); parts <= min(r.Period, 1000); parts++ {
		if r.Period%parts == 0 && r.DX%parts == 0 && r.DY%parts == 0 {
			same := view(c.after(p, r.Period/parts).Move(-r.DX/parts, -r.DY/parts)).Equal(view(p))
			c.expect(same == (parts == 1), fmt.Sprint("the period divided by ", parts))
		}
	}
}

func jointPeriod(period int64, objects []Object) int64 {
	for _, o := range objects {
		period = object.LCM(period, o.Period)
	}
	return period
}

func (c *checker) settles(r Result) {
	final, period := c.at(r.Lifespan), jointPeriod(max(r.Period, 1), r.Objects)
	c.expect(final.Population().Cmp(r.FinalPopulation) == 0, "the final population")
	if period > 1<<30 {
		return
	}
	if r.Period == 0 {
		c.expect(c.after(final, period<<26).Population().Cmp(r.FinalPopulation) == 0, "the population changes much later")
	}
	if r.Lifespan > 0 && c.after(final, period).Equal(final) {
		before := c.at(r.Lifespan - 1)
		c.expect(!c.after(before, period).Equal(before), "it settles earlier")
	}
}

func (c *checker) emits(r Result) {
	const bystanders = 840 // a multiple of the periods of what else may be there
	lag := jointPeriod(object.LCM(r.Period, bystanders), r.Emits)
	far := lag << 20
	gain := func(from int64) *big.Int {
		p := c.at(from)
		return new(big.Int).Sub(c.after(p, lag).Population(), p.Population())
	}
	c.expect(gain(far).Sign() > 0 && gain(far).Cmp(gain(far<<10)) == 0, "the growth is not steady")
	const margin = 4000
	box, periods := c.start.Bounds(), far/r.Period
	view := life.NewRect(box.X.Int64()+periods*r.DX-margin, box.Y.Int64()+periods*r.DY-margin, box.Width.Int64()+2*margin, box.Height.Int64()+2*margin)
	c.period(far, r, func(p life.Pattern) life.Pattern { return p.Clip(view) })
}

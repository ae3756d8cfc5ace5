package render

import (
	"testing"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/internal/pattern"
)

// A timeout of a nanosecond stands for the slowest possible machine.
func TestTheFateDoesNotDependOnTheClock(t *testing.T) {
	for name, want := range map[string]identify.Fate{
		"pulsar": identify.Oscillator, "copperhead": identify.Spaceship, "gosper-gun": identify.Gun, "diehard": identify.Dies,
		"acorn": identify.Settles, "52513m": identify.Settles, "puffer-2": identify.Puffer, "max": identify.Unknown,
	} {
		p, err := life.Named(name)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := (Options{}).fate(t.Context(), pattern.Pattern(p), time.Nanosecond); err != nil || got.Fate != want {
			t.Errorf("%s: got %v, %v; want %v", name, got.Fate, err, want)
		}
	}
}

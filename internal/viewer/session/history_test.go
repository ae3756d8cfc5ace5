package session

import (
	"math/big"
	"slices"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
)

func TestHistoryStaysWithinItsLimits(t *testing.T) {
	for _, budget := range []int64{20_000, 1 << 30} {
		random, h := lifetest.Seeded(1), newHistory(glider, budget)
		for i := range 3000 {
			next := geom.Add(h.shown.Generation(), big.NewInt(1))
			soup := life.Pattern(lifetest.Soup(random, random.Int64N(500), 0, 40, 2, 0.5).Pattern())
			switch choice := random.IntN(10); {
			case i%1000 == 999:
				h.reset()
			case choice == 0:
				h.restore(&h.undo, &h.redo)
			case choice == 1:
				h.restore(&h.redo, &h.undo)
			case choice < 5:
				h.edit(soup.WithGeneration(h.shown.Generation()), change(choice%2)*nudging)
			default:
				h.dropEditsAfter(h.shown.Generation())
				h.begin(running)
				h.show(soup.WithGeneration(next), nil)
				h.addKeyframe(h.shown)
			}
			if h.footprint.Bytes() > budget || len(h.undo) > maxUndo || len(h.keyframes) > maxKeyframes || len(h.timeline) > maxEdits {
				t.Fatalf("holding %d bytes, %d versions, %d keyframes and %d edits", h.footprint.Bytes(), len(h.undo), len(h.keyframes), len(h.timeline))
			}
		}
		for _, v := range slices.Concat(h.undo, h.redo) {
			h.release(v)
		}
		h.footprint.Remove(slices.Concat(h.timeline, h.keyframes)...)
		if h.footprint.Bytes() != 0 {
			t.Errorf("the footprint is left with %d bytes", h.footprint.Bytes())
		}
	}
}

func TestSamplesStayFewAndEven(t *testing.T) {
	const last = 20_000
	var s samples
	for generation := range int64(last + 1) {
		s = s.with(glider.WithGeneration(big.NewInt(generation)), nil)
	}
	if len(s) > maxSamples || s[0].Generation.Sign() != 0 || s[len(s)-1].Generation.Int64() != last {
		t.Fatalf("%d samples, from %v to %v", len(s), s[0].Generation, s[len(s)-1].Generation)
	}
	for i := 1; i < len(s); i++ {
		if gap := s[i].Generation.Int64() - s[i-1].Generation.Int64(); gap <= 0 || gap > last/64 || s[i].Population.Int64() != 5 || !s[i].Continues(s[i-1]) {
			t.Fatalf("sample %d is %v, after a gap of %d", i, s[i], gap)
		}
	}
}

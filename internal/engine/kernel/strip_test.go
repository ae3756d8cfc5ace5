package kernel_test

import (
	"math/rand/v2"
	"testing"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/rule"
)

func TestBands(t *testing.T) {
	const band, width, edge = kernel.Band, kernel.StripWidth, 1<<kernel.Band - 1
	eachKernel(t, func(t *testing.T, s *kernel.Stepper, r rule.Rule, w kernel.Window, random *rand.Rand) {
		bands := [2]int{kernel.Short, kernel.Tall}[random.IntN(2)]
		top, generations := 1+random.IntN(kernel.StripBands-kernel.Tall-1), 1+random.IntN(band)
		var in [3]kernel.Strip
		for i, row := range w {
			y := (top-1)*band + i
			*in[0].Row(y), *in[1].Row(y), *in[2].Row(y) = (row<<width|1<<20)&kernel.StripMask, row&kernel.StripMask, (row>>width|1<<20)&kernel.StripMask
		}
		// The other bands of out must stay as they are.
		out, want := in[0], in[0]
		var wantChanged [3]uint64
		later := reference(r, w, generations)
		for i := range bands * band {
			*want.Row(top*band + i) = later[band+i] & kernel.StripMask
			for side, columns := range [3]uint64{edge << band, kernel.StripMask, edge << width} {
				if (later[band+i]^w[band+i])&columns != 0 {
					wantChanged[side] |= 1 << (i / band)
				}
			}
		}
		west, all, east := s.Bands(&out, &in, top, bands, generations)
		if changed := [3]uint64{west, all, east}; out != want || changed != wantChanged {
			t.Fatalf("%v, %d bands for %d generations: changes %b, want %b; right cells: %t", r, bands, generations, changed, wantChanged, out == want)
		}
	})
}

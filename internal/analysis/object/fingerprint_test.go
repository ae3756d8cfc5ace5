package object

import (
	"math/big"
	"testing"
)

func TestFingerprintIsTheSumOverTheCells(t *testing.T) {
	start := Shape{{X: -900, Y: -70}, {X: 5, Y: -70}, {X: 40, Y: 3}, {X: 41, Y: 4}, {X: -33, Y: 500}, {X: 700, Y: 500}}.Pattern()
	for _, shift := range []int64{0, 25, -7, 1<<40 - 3} {
		p := start.Move(big.NewInt(shift), big.NewInt(-shift))
		var want uint64
		for c := range p.Cells() {
			want = addMod(want, mulMod(powMod(baseX, big.NewInt(c.X)), powMod(baseY, big.NewInt(c.Y))))
		}
		if Fingerprint(p, false) != want || Fingerprint(p, true) != Fingerprint(start, true) {
			t.Errorf("the pattern moved by %d has a wrong fingerprint", shift)
		}
	}
}

package circuit

import (
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

// The kernel's tests run the machine code. These check the gates, on any CPU.

func TestGatesComputeTheRule(t *testing.T) {
	random := lifetest.Seeded(1)
	for i := range 300 {
		r, always := lifetest.IsotropicRule(random, random.Float64()), true
		if i%3 > 0 { // the same table, seen through the von Neumann or the hexagonal neighborhood
			cells := rule.Center | rule.N | rule.E | rule.S | rule.W | (rule.NW|rule.SE)*(i%3-1)
			table := r
			r, always = rule.New(func(n int) bool { return table.Next(n & cells) }), i%3 == 1
		}
		gates := find(r)
		if gates == nil {
			if always {
				t.Errorf("%v has no gates", r)
			}
			continue
		}
		if len(gates) > 150 || assemble(gates) == nil {
			t.Errorf("%v has %d gates, and %d bytes of code", r, len(gates), len(assemble(gates)))
		}
		for first := 0; first < rule.Neighborhoods; first += 64 {
			outputs := evaluate(gates, first)[len(gates)-1]
			for n := first; n < first+64; n++ {
				if outputs>>(n%64)&1 != 0 != r.Next(n) {
					t.Fatalf("%v is wrong for %09b", r, n)
				}
			}
		}
	}
}

func TestTablesBeyondTheFeaturesGetNoCode(t *testing.T) {
	for name, next := range map[string]func(int) bool{
		"B0":            func(int) bool { return true },
		"not isotropic": func(n int) bool { return n&rule.NE != 0 },
	} {
		if Compile(rule.New(next)) != nil {
			t.Errorf("%s has code", name)
		}
	}
}

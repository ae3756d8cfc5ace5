package geom

import (
	"slices"
	"testing"
)

func TestPrimeFactors(t *testing.T) {
	for n, want := range map[int64][]int64{1: nil, 2: {2}, 9: {3}, 360: {2, 3, 5}, 1 << 40: {2}, 2 * 65537: {2, 65537}} {
		if got := PrimeFactors(n); !slices.Equal(got, want) {
			t.Errorf("PrimeFactors(%d) = %v, want %v", n, got, want)
		}
	}
}

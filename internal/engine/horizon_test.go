package engine

import (
	"math/big"
	"testing"
)

func TestHorizonLooksPastTheAdvance(t *testing.T) {
	r, left := &Runner{generation: big.NewInt(100)}, big.NewInt(10)
	if alone, leg := r.ahead(t.Context(), left), r.ahead(WithHorizon(t.Context(), big.NewInt(1000)), left); alone != 10 || leg != 900 {
		t.Errorf("%v ahead of an advance, and %v of a leg", alone, leg)
	}
}

package geom

import (
	"math"
	"math/big"
	"slices"
	"testing"
)

func TestDivisionRoundsTheSameWayOnBothSidesOfZero(t *testing.T) {
	for a := int64(-20); a <= 20; a++ {
		for b := int64(1); b <= 7; b++ {
			quotient := float64(a) / float64(b)
			down, up := int64(math.Floor(quotient)), int64(math.Ceil(quotient))
			x, y := big.NewInt(a), big.NewInt(b)
			if FloorDiv(a, b) != down || Div(x, y).Int64() != down || DivUp(x, y).Int64() != up {
				t.Errorf("%d/%d gives %d, %v and %v, want %d, %[6]d and %d", a, b, FloorDiv(a, b), Div(x, y), DivUp(x, y), down, up)
			}
		}
	}
}

func TestBigHelpersLeaveTheirArgumentsAlone(t *testing.T) {
	a, b := big.NewInt(-7), big.NewInt(2)
	results := []*big.Int{Add(a, b), Sub(a, b), Mul(a, b), Neg(a), Clone(a), Add(nil, nil), Sub(nil, b), Clone(nil), Pow2(0)}
	for i, want := range []int64{-5, -9, -14, 7, -7, 0, -2, 0, 1} {
		if results[i].Int64() != want {
			t.Errorf("result %d is %v, want %d", i, results[i], want)
		}
		results[i].SetInt64(99)
	}
	if a.Int64() != -7 || b.Int64() != 2 || OrZero(nil).Sign() != 0 || Pow2(1).Int64() != 2 {
		t.Errorf("a result shared its memory: the arguments are now %v and %v", a, b)
	}
	if Min(a, b) != a || Max(a, b) != b || AtMost(Pow2(100), 5) != 5 || AtMost(b, 5) != 2 || !math.IsInf(Float(Pow2(1024)), 1) {
		t.Error("Min, Max, AtMost or Float is wrong")
	}
}

func TestLow64(t *testing.T) {
	for _, low := range []int64{0, 1, -1, 1 << 40, math.MinInt64, math.MaxInt64} {
		for _, high := range []*big.Int{nil, Pow2(64), Neg(Pow2(200))} {
			if got := Low64(Add(big.NewInt(low), high)); got != uint64(low) {
				t.Errorf("%d + %v gives %d", low, high, got)
			}
		}
	}
}

func TestGCD(t *testing.T) {
	for _, c := range [][3]int64{{0, 0, 0}, {0, 5, 5}, {12, 18, 6}, {35, 4, 1}} {
		if got := GCD(c[0], c[1]); got != c[2] {
			t.Errorf("GCD(%d, %d) = %d, want %d", c[0], c[1], got, c[2])
		}
	}
}

func TestReadingOrder(t *testing.T) {
	cells := []Cell{{5, -1}, {-2, 0}, {3, 0}, {-9, 1}}
	for i, c := range cells {
		for j, d := range cells {
			if c.Before(d) != (i < j) || c.Compare(d) != max(-1, min(i-j, 1)) {
				t.Errorf("%v against %v: Before is %v and Compare is %d", c, d, c.Before(d), c.Compare(d))
			}
		}
	}
}

func cellsOf(b Box) (cells []Cell) {
	for y := b.Min.Y; y <= b.Max.Y; y++ {
		for x := b.Min.X; x <= b.Max.X; x++ {
			cells = append(cells, Cell{x, y})
		}
	}
	return cells
}

func rectOf(b Box) Rect {
	width, height := b.Size()
	return NewRect(b.Min.X, b.Min.Y, width, height)
}

func TestBoxesAndRectsAgreeWithTheirCells(t *testing.T) {
	fixed := NewBox(-1, 0, 4, 3)
	for _, place := range cellsOf(NewBox(-6, -6, 13, 13)) {
		b := NewBox(0, 0, 2, 2).Move(place)
		shared := slices.DeleteFunc(cellsOf(b), func(c Cell) bool { return !slices.Contains(cellsOf(fixed), c) })
		both := fixed.Intersect(b)
		if !slices.Equal(cellsOf(both), shared) || both.Empty() != (len(shared) == 0) || fixed.Contains(b) != (len(shared) == 4) {
			t.Errorf("%v and %v share %v, but their intersection is %v", fixed, b, shared, both)
		}
		gap := fixed.Gap(b)
		if (gap < 0) != (len(shared) > 0) || gap >= 0 && (!fixed.Grow(gap).Intersect(b).Empty() || fixed.Grow(gap+1).Intersect(b).Empty()) {
			t.Errorf("the gap between %v and %v is not %d", fixed, b, gap)
		}
		if !rectOf(fixed).Union(rectOf(b)).Grow(big.NewInt(2)).Equal(rectOf(fixed.Union(b).Grow(2))) {
			t.Errorf("Rect and Box differ on the union of %v and %v", fixed, b)
		}
	}
}

func TestRect(t *testing.T) {
	r, empty := NewRect(-7, 10, 4, 3), NewRect(0, 0, 0, 0)
	if x, y := r.Center(); x.Int64() != -5 || y.Int64() != 11 {
		t.Errorf("the center is (%v, %v)", x, y)
	}
	if !r.Union(empty).Equal(r) || !empty.Union(r).Equal(r) || r.Equal(empty) {
		t.Error("an empty rectangle must add nothing")
	}
	if !NewRect(math.MaxInt64, math.MinInt64, 1, 1).FitsInt64() || NewRect(math.MaxInt64, 0, 2, 1).FitsInt64() {
		t.Error("the last column of int64 must fit, and the next must not")
	}
}

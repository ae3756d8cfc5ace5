package chart

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
)

// axis maps generations or populations to positions from 0 to 1.
type axis struct {
	label string
	ticks []tick
	place func(*big.Int) float64
}

type tick struct {
	place float64
	label string
}

// linearAxis runs from 0 to end, with a tick at each multiple of step.
func linearAxis(end, step *big.Int) axis {
	length := new(big.Float).SetPrec(53).SetInt(end)
	if end.Sign() == 0 {
		length.SetInt64(1)
	}
	a := axis{place: func(n *big.Int) float64 {
		value := new(big.Float).SetPrec(53).SetInt(n)
		place, _ := value.Quo(value, length).Float64()
		return place
	}}
	a.tickAt(new(big.Int), end)
	for n := new(big.Int).Set(step); n.Cmp(end) <= 0; n.Add(n, step) {
		a.tickAt(n, end)
	}
	return a
}

// logAxis runs from 1 to end, with ticks at powers of ten. With withZero it also has a
// position for 0, one tick before 1.
func logAxis(end *big.Int, intervals int, withZero bool) axis {
	decades := max(len(end.String())-1, 1)
	step := int(RoundStep(big.NewInt(int64(decades)), intervals).Int64())
	length := max(log10(end), 1)
	lead := 0.0 // the decades before 1
	if withZero {
		lead = float64(step)
	}
	a := axis{place: func(n *big.Int) float64 {
		if n.Sign() == 0 {
			return 0
		}
		return (lead + log10(n)) / (lead + length)
	}}
	if withZero {
		a.tickAt(new(big.Int), end)
	}
	for exponent := 0; exponent <= decades; exponent += step {
		a.tickAt(powerOfTen(exponent), end)
	}
	return a
}

// tickAt adds a tick at a round number. An axis that ends at ten million or more has
// labels such as 2.5e7, which are narrower than all the digits.
func (a *axis) tickAt(n, end *big.Int) {
	label := count.Format(n)
	digits := n.String()
	if end.Cmp(big.NewInt(10_000_000)) >= 0 && len(digits) > 2 {
		mantissa := strings.TrimRight(digits[:1]+"."+digits[1:], "0")
		label = fmt.Sprintf("%se%d", strings.TrimSuffix(mantissa, "."), len(digits)-1)
	}
	a.ticks = append(a.ticks, tick{min(a.place(n), 1), label})
}

// RoundStep returns the least of 1, 2, 5, 10, 20, 50, ... that covers n in so many steps.
func RoundStep(n *big.Int, steps int) *big.Int {
	least := geom.DivUp(n, geom.Big(steps))
	unit := powerOfTen(len(least.String()) - 1)
	for _, factor := range []int64{1, 2, 5} {
		if step := new(big.Int).Mul(unit, big.NewInt(factor)); step.Cmp(least) >= 0 {
			return step
		}
	}
	return unit.Mul(unit, big.NewInt(10))
}

// roundUpToPowerOfTen returns the least power of ten that is greater than n.
func roundUpToPowerOfTen(n *big.Int) *big.Int { return powerOfTen(len(n.String())) }

func powerOfTen(exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
}

// log10 works for numbers beyond float64, by taking their leading 64 bits.
func log10(n *big.Int) float64 {
	dropped := max(n.BitLen()-64, 0)
	leading, _ := new(big.Int).Rsh(n, uint(dropped)).Float64()
	return math.Log10(leading) + float64(dropped)*math.Log10(2)
}

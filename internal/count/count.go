// Package count reads and prints whole numbers of any size as people write them.
package count

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
)

// MaxDigits is the most decimal digits that a count may have. Without a limit,
// a few characters such as 9^9999999999 would ask for all of memory. The value is
// a choice: far beyond 10^100, and still parsed and printed at once.
const MaxDigits = 10_000

var (
	errSpelling = errors.New("not a count: write a whole number such as 1000, 1,000,000, 2.5e6, 10^6 or 2^20")
	errNegative = errors.New("a count cannot be negative")
	errFraction = errors.New("a count must be a whole number")
	errTooLarge = fmt.Errorf("too large: a count may have at most %d digits", MaxDigits)
)

// Parse reads a count exactly: 1000000, 1,000,000, 1_000_000, 1e6, 2.5e6, 10^6
// or 2^20. Its errors do not quote the text, since callers do.
func Parse(text string) (*big.Int, error) {
	if len(text) > 2*MaxDigits { // Twice leaves room for separators.
		return nil, errTooLarge
	}
	magnitude, negative := strings.CutPrefix(strings.ToLower(text), "-")
	n, err := parse(magnitude)
	switch {
	case err != nil:
		return nil, err
	case negative:
		return nil, errNegative
	// A digit is over 3 bits, so the cheap first test spares most numbers the second.
	case n.BitLen() > 3*MaxDigits && len(n.String()) > MaxDigits:
		return nil, errTooLarge
	}
	return n, nil
}

// ParseSigned is [Parse] with an optional minus sign, for coordinates.
func ParseSigned(text string) (*big.Int, error) {
	magnitude, negative := strings.CutPrefix(text, "-")
	n, err := Parse(magnitude)
	if err == nil && negative {
		n.Neg(n)
	}
	return n, err
}

func parse(text string) (*big.Int, error) {
	if mantissa, exponent, ok := strings.Cut(text, "e"); ok {
		return scientific(mantissa, strings.TrimPrefix(exponent, "+"))
	}
	if base, exponent, ok := strings.Cut(text, "^"); ok {
		b, e := integer(base), integer(exponent)
		if b == nil || e == nil {
			return nil, errSpelling
		}
		return power(b, e)
	}
	if n := integer(text); n != nil {
		return n, nil
	}
	return nil, errSpelling
}

// scientific reads a number such as 2.5e6, given the parts before and after the e.
func scientific(mantissa, exponent string) (*big.Int, error) {
	whole, fraction, pointed := strings.Cut(mantissa, ".")
	if !allDigits(whole) || pointed && !allDigits(fraction) || !allDigits(exponent) {
		return nil, errSpelling
	}
	fraction = strings.TrimRight(fraction, "0")
	zeros := integer(exponent)
	zeros.Sub(zeros, big.NewInt(int64(len(fraction))))
	if zeros.Sign() < 0 {
		return nil, errFraction
	}
	n, err := power(big.NewInt(10), zeros)
	if err != nil {
		return nil, err
	}
	return n.Mul(n, integer(whole+fraction)), nil
}

// power returns base^exponent. It refuses a result that is surely past MaxDigits
// before computing it: a digit is under 4 bits.
func power(base, exponent *big.Int) (*big.Int, error) {
	leastBits := new(big.Int).Mul(exponent, big.NewInt(int64(base.BitLen()-1)))
	if leastBits.Cmp(big.NewInt(4*MaxDigits)) > 0 {
		return nil, errTooLarge
	}
	return new(big.Int).Exp(base, exponent, nil), nil
}

// integer reads digits, plain or in groups of three, or returns nil. Other
// groupings are refused because 1,5 and 0,500 are fractions in much of the world.
func integer(text string) *big.Int {
	if i := strings.IndexAny(text, ",_"); i >= 0 {
		groups := strings.Split(text, text[i:i+1])
		if i == 0 || i > 3 || text[0] == '0' {
			return nil
		}
		for _, group := range groups[1:] {
			if len(group) != 3 {
				return nil
			}
		}
		text = strings.Join(groups, "")
	}
	if !allDigits(text) {
		return nil
	}
	n, _ := new(big.Int).SetString(text, 10)
	return n
}

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

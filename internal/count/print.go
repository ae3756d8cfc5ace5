package count

import (
	"fmt"
	"math/big"
	"strings"
)

// shortDigits is the most digits that Short prints in full. With its commas such
// a number is 19 characters wide, so several fit on a status line of 80.
const shortDigits = 15

// Format prints n exactly, with commas between thousands: -1,234,567.
func Format(n *big.Int) string {
	sign, digits := split(n)
	var b strings.Builder
	b.WriteString(sign)
	for i := range len(digits) {
		if i > 0 && (len(digits)-i)%3 == 0 {
			b.WriteByte(',')
		}
		b.WriteByte(digits[i])
	}
	return b.String()
}

// FormatInt is [Format] for an ordinary integer.
func FormatInt(n int64) string { return Format(big.NewInt(n)) }

// Short is [Format] up to 15 digits. Past that it keeps the first four, as in
// 2.112e29, so that any count fits a status line.
func Short(n *big.Int) string {
	sign, digits := split(n)
	if len(digits) <= shortDigits {
		return Format(n)
	}
	mantissa := digits[:1] + "." + digits[1:4]
	if strings.Trim(digits[4:], "0") == "" {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	return fmt.Sprintf("%s%se%d", sign, mantissa, len(digits)-1)
}

// split returns n's sign, "-" or "", and its decimal digits.
func split(n *big.Int) (sign, digits string) {
	if digits, negative := strings.CutPrefix(n.String(), "-"); negative {
		return "-", digits
	}
	return "", n.String()
}

package format

import (
	"bytes"
	"fmt"
	"math/big"
	"strings"
)

const (
	decimal = "0123456789"
	blanks  = " \t"
)

func isDigit(c byte) bool { return c-'0' <= 9 }

// only reports whether line has no characters but those of set.
func only(line []byte, set string) bool { return len(bytes.TrimLeft(line, set)) == 0 }

// cutFold removes an ASCII prefix, in any case.
func cutFold(line []byte, prefix string) (rest []byte, found bool) {
	if len(line) < len(prefix) || !bytes.EqualFold(line[:len(prefix)], []byte(prefix)) {
		return line, false
	}
	return line[len(prefix):], true
}

func startsFold(line []byte, prefix string) bool {
	_, found := cutFold(line, prefix)
	return found
}

// parseBig reads a generation or a position.
func parseBig(what, digits string) (*big.Int, error) {
	if len(digits) > maxDigits {
		return nil, tooLarge("the %s has over %d digits", what, maxDigits)
	}
	n, ok := new(big.Int).SetString(digits, 10)
	if !ok {
		return nil, fmt.Errorf("the %s %s is not a whole number", what, excerpt(digits))
	}
	return n, nil
}

// parseGeneration reads a generation, in which commas are allowed, as in Golly.
func parseGeneration(digits string) (*big.Int, error) {
	generation, err := parseBig("generation", strings.ReplaceAll(strings.TrimSpace(digits), ",", ""))
	if err == nil && generation.Sign() < 0 {
		return nil, fmt.Errorf("the generation %s is negative", excerpt(digits))
	}
	return generation, err
}

// counter reads the count before an item, a digit at a time.
type counter struct {
	value   int64
	started bool
}

func (c *counter) add(digit byte) error {
	if c.value > maxCount/10 {
		return tooLarge("a count has over %d digits", maxCountDigits)
	}
	c.value = 10*c.value + int64(digit-'0')
	c.started = true
	return nil
}

// take returns the count, 1 if there was none, and starts afresh.
func (c *counter) take() int64 {
	n := c.value
	if !c.started {
		n = 1
	}
	*c = counter{}
	return n
}

package format

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"strconv"

	"github.com/boundless-life/life/internal/pattern"
)

func readLife106(r *reader) error {
	r.allowAnyOrder()
	r.keepPosition()
	for line := range r.lines() {
		// Nearly every line is two short numbers with one space between, which are quicker to parse.
		x, rest, okX := cutShortNumber(line)
		y, rest, okY := cutShortNumber(rest)
		var err error
		if okX && okY && len(rest) == 0 {
			err = r.set(x, y, 1)
		} else {
			err = r.readLife106Line(bytes.TrimSpace(line))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// cutShortNumber takes a number that cannot overflow, and the space after it unless the text ends there.
func cutShortNumber(text []byte) (n int64, rest []byte, ok bool) {
	sign := int64(1)
	if len(text) > 0 && text[0] == '-' {
		sign, text = -1, text[1:]
	}
	end := 0
	for ; end < len(text) && isDigit(text[end]); end++ {
		n = 10*n + int64(text[end]-'0')
	}
	ok = end > 0 && end <= maxCountDigits && (end == len(text) || text[end] == ' ')
	return sign * n, text[min(end+1, len(text)):], ok
}

func (r *reader) readLife106Line(line []byte) error {
	if len(line) == 0 {
		return nil
	}
	if line[0] == '#' {
		return r.readLifeComment(line)
	}
	x, y, err := parsePair(line)
	if err != nil {
		return err
	}
	return r.set(x, y, 1)
}

// parsePair reads "x y".
func parsePair(text []byte) (x, y int64, err error) {
	const between = separators + " "
	text = bytes.TrimSpace(text)
	end := max(0, bytes.IndexAny(text, between))
	x, err = strconv.ParseInt(string(text[:end]), 10, 64)
	if err == nil {
		y, err = strconv.ParseInt(string(bytes.TrimLeft(text[end:], between)), 10, 64)
	}
	if errors.Is(err, strconv.ErrRange) {
		return 0, 0, tooLarge("a coordinate in %s is beyond 64 bits", excerpt(text))
	}
	if err != nil {
		return 0, 0, fmt.Errorf("expected two whole numbers, x and y, but found %s", excerpt(text))
	}
	return x, y, nil
}

func checkLife106(p pattern.Pattern) error {
	if !p.Bounds().FitsInt64() {
		return errors.New("a coordinate is beyond 64 bits")
	}
	return checkListing(p, maxPairs, new(big.Int), new(big.Int))
}

func writeLife106(w *writer, p pattern.Pattern) error {
	w.WriteString("#Life 1.06\n")
	for cell := range p.Cells() {
		line := append(strconv.AppendInt(w.AvailableBuffer(), cell.X, 10), ' ')
		if _, err := w.Write(append(strconv.AppendInt(line, cell.Y, 10), '\n')); err != nil {
			return err
		}
	}
	return nil
}

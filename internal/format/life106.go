package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"strconv"

	"github.com/boundless-life/life/internal/pattern"
)

func readLife106(r *reader) error {
	r.anyOrder()
	r.positioned()
	for line := range r.lines() {
		var x, y int64
		var err error
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		if line[0] == '#' {
			err = r.readLifeComment(line)
		} else if x, y, err = parsePair(line); err == nil {
			err = r.set(x, y, 1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// parsePair reads "x y".
func parsePair(text []byte) (x, y int64, err error) {
	const between = separators + " "
	if first, second, _ := bytes.Cut(text, []byte(" ")); len(first) > 0 { // as nearly every line is, and quicker
		x, errX := strconv.Atoi(string(first))
		if y, errY := strconv.Atoi(string(second)); errX == nil && errY == nil {
			return int64(x), int64(y), nil
		}
	}
	text = bytes.TrimSpace(text)
	end := max(0, bytes.IndexAny(text, between))
	if x, err = strconv.ParseInt(string(text[:end]), 10, 64); err == nil {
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

func writeLife106(w *bufio.Writer, p pattern.Pattern, _ WriteOptions) error {
	w.WriteString("#Life 1.06\n")
	for cell := range p.Cells() {
		line := append(strconv.AppendInt(w.AvailableBuffer(), cell.X, 10), ' ')
		if _, err := w.Write(append(strconv.AppendInt(line, cell.Y, 10), '\n')); err != nil {
			return err
		}
	}
	return nil
}

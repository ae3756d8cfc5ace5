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
		if err := r.readLife106Line(bytes.TrimSpace(line)); err != nil {
			return err
		}
	}
	return nil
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
	// Nearly every line is two numbers with one space between, which is quicker to parse.
	first, second, _ := bytes.Cut(text, []byte(" "))
	if len(first) > 0 {
		x, errX := strconv.Atoi(string(first))
		y, errY := strconv.Atoi(string(second))
		if errX == nil && errY == nil {
			return int64(x), int64(y), nil
		}
	}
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

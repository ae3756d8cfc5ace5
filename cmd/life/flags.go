package main

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
)

// The types in this file are flag values for cobra's Flags().Var. A zero value
// means that the flag was not given, unless the command has set a default.

// countFlag is a count of any size, in any spelling.
type countFlag struct{ n *big.Int }

func (f *countFlag) Type() string { return "N" }

func (f *countFlag) Set(text string) (err error) {
	f.n, err = count.Parse(text)
	return err
}

func (f *countFlag) String() string {
	if f.n == nil {
		return ""
	}
	return f.n.String()
}

// intFlag is a whole number that must lie between min and max.
type intFlag struct{ n, min, max int64 }

func (f *intFlag) Type() string   { return "N" }
func (f *intFlag) String() string { return strconv.FormatInt(f.n, 10) }

func (f *intFlag) Set(text string) error {
	parse := count.Parse
	if f.min < 0 {
		parse = count.ParseSigned
	}
	n, err := parse(text)
	if err != nil {
		return err
	}
	if !n.IsInt64() || n.Int64() < f.min || n.Int64() > f.max {
		return fmt.Errorf("it must be from %s to %s", count.FormatInt(f.min), count.FormatInt(f.max))
	}
	f.n = n.Int64()
	return nil
}

// numberFlag is a number that may have a fraction. Its command checks the range.
type numberFlag float64

func (f *numberFlag) Type() string   { return "NUMBER" }
func (f *numberFlag) String() string { return strconv.FormatFloat(float64(*f), 'g', -1, 64) }

func (f *numberFlag) Set(text string) error {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return errors.New("write a plain number, as in 0.5")
	}
	*f = numberFlag(n)
	return nil
}

// sizeFlag is WxH, or one number for a square.
type sizeFlag struct{ width, height int }

func (f *sizeFlag) Type() string { return "WxH" }

func (f *sizeFlag) Set(text string) error {
	w, h, both := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	if !both {
		h = w
	}
	width := intFlag{min: 1, max: math.MaxInt32}
	height := width
	if width.Set(w) != nil || height.Set(h) != nil {
		return errors.New("write a width and a height, as in 640x480, each from 1 to 2,147,483,647")
	}
	f.width, f.height = int(width.n), int(height.n)
	return nil
}

func (f *sizeFlag) String() string {
	if f.width == 0 {
		return ""
	}
	return fmt.Sprintf("%dx%d", f.width, f.height)
}

// windowFlag is a rectangle of cells.
type windowFlag struct{ rect *life.Rect }

func (f *windowFlag) Type() string { return "X,Y,W,H" }

func (f *windowFlag) Set(text string) error {
	parts := strings.Split(text, ",")
	if len(parts) != 4 {
		return errors.New("write four numbers, as in -50,-50,100,100: left, top, width and height")
	}
	var n [4]*big.Int
	for i, part := range parts {
		var err error
		n[i], err = count.ParseSigned(strings.TrimSpace(part))
		if err != nil {
			return fmt.Errorf("%q: %w", part, err)
		}
	}
	if n[2].Sign() <= 0 || n[3].Sign() <= 0 {
		return errors.New("the width and the height must be at least 1")
	}
	f.rect = &life.Rect{X: n[0], Y: n[1], Width: n[2], Height: n[3]}
	return nil
}

func (f *windowFlag) String() string {
	if f.rect == nil {
		return ""
	}
	return fmt.Sprintf("%v,%v,%v,%v", f.rect.X, f.rect.Y, f.rect.Width, f.rect.Height)
}

// clip returns p without the cells outside the window, if one was given.
func (f *windowFlag) clip(p life.Pattern) life.Pattern {
	if f.rect == nil {
		return p
	}
	return p.Clip(*f.rect)
}

// bytesFlag is an amount of memory. A bare K, M, G or T is binary, as in Docker and systemd.
//
// go-humanize's parser does not fit: it takes 2G for decimal, refuses 1e9, and
// reads 1,5G, which is 1.5G in much of the world, as 15G.
type bytesFlag int64

const (
	minMemory = 1 << 20 // Less is surely a number whose unit was forgotten, as in --memory 512.
	maxMemory = 1 << 60 // Sums of the shares of a cap must not overflow an int64.
)

func (f *bytesFlag) Type() string   { return "SIZE" }
func (f *bytesFlag) String() string { return strconv.FormatInt(int64(*f), 10) }

func (f *bytesFlag) Set(text string) error {
	number := strings.TrimRight(strings.ToLower(text), "kmgtib ")
	unit, known := map[string]float64{
		"": 1, "b": 1,
		"kb": 1e3, "k": 1 << 10, "ki": 1 << 10, "kib": 1 << 10,
		"mb": 1e6, "m": 1 << 20, "mi": 1 << 20, "mib": 1 << 20,
		"gb": 1e9, "g": 1 << 30, "gi": 1 << 30, "gib": 1 << 30,
		"tb": 1e12, "t": 1 << 40, "ti": 1 << 40, "tib": 1 << 40,
	}[strings.TrimSpace(strings.ToLower(text)[len(number):])]
	n, err := strconv.ParseFloat(number, 64)
	bytes := n * unit
	if !known || err != nil || !(bytes >= minMemory && bytes <= maxMemory) {
		return errors.New("write an amount such as 512MiB, 2GiB or 1.5GB, of at least 1MiB")
	}
	*f = bytesFlag(bytes)
	return nil
}

// choiceFlag is one of a few words.
type choiceFlag struct {
	word  string
	words []string
}

func (f *choiceFlag) Type() string   { return "NAME" }
func (f *choiceFlag) String() string { return f.word }

func (f *choiceFlag) Set(text string) error {
	f.word = strings.ToLower(text)
	if !slices.Contains(f.words, f.word) {
		return fmt.Errorf("choose %s", either(f.words))
	}
	return nil
}

// either joins one or more words as in "a, b or c".
func either(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

package backend

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
)

// maxCoordinateDigits is enough for any cell that the camera can show. At its
// farthest a pixel is 2^65536 cells wide, a number of 19,729 digits.
const maxCoordinateDigits = 20_000

// integer is a number of any size. In JSON it is a decimal string, because
// JavaScript rounds numbers past 2^53.
type integer struct{ n *big.Int }

func (i integer) MarshalText() ([]byte, error) { return i.value().MarshalText() }

func (i *integer) UnmarshalText(text []byte) error {
	if len(text) > maxCoordinateDigits {
		return fmt.Errorf("a coordinate is %w", life.ErrTooLarge)
	}
	n, ok := new(big.Int).SetString(string(text), 10)
	if !ok {
		return errors.New("a coordinate is not a whole number")
	}
	i.n = n
	return nil
}

// value returns the number, which is 0 if the message left it out.
func (i integer) value() *big.Int { return geom.Clone(i.n) }

// wireRect is a rectangle as the page is sent it.
type wireRect struct {
	X      integer `json:"x"`
	Y      integer `json:"y"`
	Width  integer `json:"width"`
	Height integer `json:"height"`
}

func toWire(r life.Rect) *wireRect {
	return &wireRect{integer{r.X}, integer{r.Y}, integer{r.Width}, integer{r.Height}}
}

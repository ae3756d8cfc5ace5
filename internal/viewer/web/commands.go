package web

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/viewer/session"
)

const (
	// Enough for wherever the camera can go.
	maxCoordinateDigits = 20_000
	// No gesture goes further, in pixels or in doublings.
	maxGesture = 1e6
)

// command is one message from a page. Do says which of the other fields count.
type command struct {
	Number int64
	Do     string

	Columns, Rows, Covered   int     // of the screen
	DX, DY, Steps, Left, Top float64 // of a gesture
	X, Y, Width, Height      integer // in cells
	Offsets                  [][2]int32
	Speed                    session.Speed
	Text                     string

	unreadable error
}

// integer is a number of any size, written as a decimal string.
type integer struct{ n *big.Int }

func (i integer) MarshalText() ([]byte, error) { return i.value().MarshalText() }

func (i *integer) UnmarshalText(text []byte) error {
	if len(text) > maxCoordinateDigits {
		return fmt.Errorf("a coordinate is %w", pattern.ErrTooLarge)
	}
	n, ok := new(big.Int).SetString(string(text), 10)
	if !ok {
		return errors.New("a coordinate is not a whole number")
	}
	i.n = n
	return nil
}

// value returns the number, which is 0 if it was left out.
func (i integer) value() *big.Int {
	if i.n == nil {
		return new(big.Int)
	}
	return i.n
}

// perform carries out a page's command, under the session's lock.
func (s *sharedSession) perform(p *page, c command) error {
	if c.unreadable != nil {
		return c.unreadable
	}
	for _, length := range []float64{c.DX, c.DY, c.Steps, c.Left, c.Top} {
		if math.Abs(length) > maxGesture {
			return errors.New("the gesture goes too far")
		}
	}
	s.camera.Resize(p.width, p.height)
	switch c.Do {
	case "wait":
	case "resize":
		p.width, p.height = min(max(c.Columns, 1), maxScreenWidth), min(max(c.Rows, 1), maxScreenHeight)
		p.covered = min(max(c.Covered, 0), p.height/3)
	case "point":
		p.pointX, p.pointY = c.X.n, c.Y.n
	case "pan":
		s.camera.Pan(c.DX, c.DY)
	case "zoom":
		s.camera.ZoomAt(c.Steps, c.Left, c.Top)
	case "fit":
		s.aim(p, s.camera.Fit, s.player.State().Pattern)
	case "follow":
		s.camera.Follow(!s.camera.Following())
	default:
		return s.playback(c)
	}
	return nil
}

func (s *sharedSession) playback(c command) error {
	switch c.Do {
	case "toggle":
		s.player.Toggle()
	case "pause":
		s.player.Pause()
	case "step":
		s.player.Step()
	case "back":
		s.player.StepBack()
	case "faster":
		s.player.Faster()
	case "slower":
		s.player.Slower()
	case "speed":
		s.player.SetSpeed(c.Speed)
	case "go":
		return s.goTo(c.Text)
	case "reset":
		s.reset()
	case "undo":
		s.revisit(s.player.Undo)
	case "redo":
		s.revisit(s.player.Redo)
	default:
		return s.editing(c)
	}
	return nil
}

// goTo takes a generation, or with a sign a distance from the one shown.
func (s *sharedSession) goTo(text string) error {
	generation, err := count.ParseSigned(strings.TrimPrefix(text, "+"))
	if err != nil {
		return fmt.Errorf("cannot go to that generation: %w", err)
	}
	state := s.player.State()
	if strings.HasPrefix(text, "+") || strings.HasPrefix(text, "-") {
		generation.Add(generation, state.Pattern.Generation())
	}
	if generation.Cmp(state.First) < 0 {
		return fmt.Errorf("cannot go back past generation %s, where the pattern starts", count.Short(state.First))
	}
	s.player.GoTo(generation)
	return nil
}

func (s *sharedSession) editing(c command) error {
	switch c.Do {
	case "new":
		return s.open(pattern.Pattern{}.WithRule(s.player.State().Pattern.Rule()))
	case "load":
		p, err := life.Named(c.Text)
		if err != nil {
			return err
		}
		return s.open(pattern.Pattern(p))
	case "rule":
		return s.setRule(c.Text)
	case "draw":
		return s.stroke(pattern.Union, c)
	case "erase":
		return s.stroke(pattern.Difference, c)
	case "select":
		s.selection.Select(&geom.Rect{X: c.X.value(), Y: c.Y.value(), Width: c.Width.value(), Height: c.Height.value()})
	case "select-all":
		s.selection.Select(new(s.player.State().Pattern.Bounds()))
	case "deselect":
		s.selection.Select(nil)
	case "clear":
		return s.selection.Clear(s.player)
	case "fill":
		return s.fill()
	case "move":
		return s.selection.Move(s.player, c.X.value(), c.Y.value())
	case "turn-right":
		return s.selection.Transform(s.player, pattern.Turn(1))
	case "turn-left":
		return s.selection.Transform(s.player, pattern.Turn(-1))
	case "flip-x":
		return s.selection.Transform(s.player, pattern.FlipX)
	case "flip-y":
		return s.selection.Transform(s.player, pattern.FlipY)
	default:
		return fmt.Errorf("there is no command %.40q", c.Do)
	}
	return nil
}

package backend

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/viewer/session"
)

// maxGesture is far beyond any real gesture, whether in pixels or in doublings.
// The limit keeps the camera's arithmetic finite.
const maxGesture = 1e6

// command is one message from a tab. Do names it, and says which of the other fields are used.
type command struct {
	Number int64 // counts up from 1 for each tab
	Do     string

	Columns, Rows, Covered   int        // the tab's size, and the height of its controls, in pixels
	DX, DY, Steps, Left, Top float64    // a pan, or a zoom about a pixel
	X, Y, Width, Height      integer    // a cell, a move or a rectangle
	Offsets                  [][2]int32 // the cells of a stroke, relative to (X, Y)
	State                    int        // the state that a stroke draws; 0 means 1
	Pointed                  bool       // whether a zoom is about the pointer
	Place                    [2]string  // a cell's x and y, as the user typed them
	Speed                    session.Speed
	Text                     string

	unreadable error // why the message could not be decoded
}

func (c command) rect() life.Rect {
	return life.Rect{X: c.X.value(), Y: c.Y.value(), Width: c.Width.value(), Height: c.Height.value()}
}

// perform carries out a tab's command. It and the methods that it calls need
// the Backend's lock. Each switch passes the commands that it does not know to the next.
func (b *Backend) perform(t *tab, c command) error {
	if c.unreadable != nil {
		return c.unreadable
	}
	for _, length := range []float64{c.DX, c.DY, c.Steps, c.Left, c.Top} {
		if math.Abs(length) > maxGesture {
			return errors.New("the gesture goes too far")
		}
	}
	b.camera.Resize(t.width, t.height)
	switch c.Do {
	case "wait": // does nothing; its answer shows that the earlier commands are done
	case "resize":
		t.width, t.height = min(max(c.Columns, 1), maxScreenWidth), min(max(c.Rows, 1), maxScreenHeight)
		t.covered = min(max(c.Covered, 0), t.height/3)
	case "point":
		t.pointX, t.pointY = c.X.n, c.Y.n
	case "pan":
		b.camera.Pan(c.DX, c.DY)
	case "zoom":
		if c.Pointed {
			b.camera.ZoomToward(b.State().Pattern, c.Steps, c.Left, c.Top)
		} else {
			b.camera.ZoomAt(c.Steps, c.Left, c.Top)
		}
	case "home":
		b.camera.Follow(false)
		b.aim(t, b.camera.Fit, b.State().Start)
	case "look":
		return b.lookAt(c.Place[0], c.Place[1])
	case "show":
		b.camera.Follow(false)
		b.camera.FitRect(c.rect())
		return b.goTo(c.Text)
	case "fit":
		b.aim(t, b.camera.Fit, b.State().Pattern)
	case "follow":
		b.camera.Follow(!b.camera.Following())
	default:
		return b.performPlayback(c)
	}
	return nil
}

func (b *Backend) performPlayback(c command) error {
	switch c.Do {
	case "toggle":
		b.player.Toggle()
	case "pause":
		b.player.Pause()
	case "step":
		b.player.Step()
	case "back":
		b.player.StepBack()
	case "faster":
		b.player.Faster()
	case "slower":
		b.player.Slower()
	case "speed":
		b.player.SetSpeed(c.Speed)
	case "go":
		return b.goTo(c.Text)
	case "reset":
		b.reset()
	case "undo":
		b.revisit(b.player.Undo)
	case "redo":
		b.revisit(b.player.Redo)
	default:
		return b.performEdit(c)
	}
	return nil
}

// goTo goes to a generation. Text that starts with + or - is a distance from the
// generation shown.
func (b *Backend) goTo(text string) error {
	generation, err := count.ParseSigned(strings.TrimPrefix(text, "+"))
	if err != nil {
		return fmt.Errorf("cannot go to that generation: %w", err)
	}
	state := b.State()
	if strings.HasPrefix(text, "+") || strings.HasPrefix(text, "-") {
		generation.Add(generation, state.Pattern.Generation())
	}
	if err := checkNotBefore(generation, state.First); err != nil {
		return err
	}
	b.player.GoTo(generation)
	return nil
}

func checkNotBefore(generation, first *big.Int) error {
	if generation.Cmp(first) < 0 {
		return fmt.Errorf("cannot go back past generation %s, where the pattern starts", count.Short(first))
	}
	return nil
}

func (b *Backend) performEdit(c command) error {
	switch c.Do {
	case "new":
		return b.open(life.Pattern{}.WithRule(b.State().Pattern.Rule()))
	case "load":
		p, err := life.Named(c.Text)
		if err != nil {
			return err
		}
		return b.open(p)
	case "rule":
		return b.setRule(c.Text)
	case "envelope":
		return b.toggleEnvelope()
	case "draw":
		return b.stroke(c, cmp.Or(c.State, 1))
	case "erase":
		return b.stroke(c, 0)
	case "select":
		b.player.Select(new(c.rect()))
	case "select-all":
		b.player.Select(new(b.State().Pattern.StateBounds()))
	case "deselect":
		b.player.Select(nil)
	case "clear":
		return b.player.Clear()
	case "fill":
		return b.fill()
	case "move":
		return b.player.Move(c.X.value(), c.Y.value())
	case "nudge":
		return b.player.Nudge(c.X.value(), c.Y.value())
	case "turn-right":
		return b.player.Transform(session.TurnRight)
	case "turn-left":
		return b.player.Transform(session.TurnLeft)
	case "flip-x":
		return b.player.Transform(life.Pattern.FlipX)
	case "flip-y":
		return b.player.Transform(life.Pattern.FlipY)
	default:
		return fmt.Errorf("there is no command %.40q", c.Do)
	}
	return nil
}

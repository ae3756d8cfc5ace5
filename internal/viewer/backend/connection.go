package backend

import (
	"context"
	"encoding/json"
	"errors"
	"math/big"
	"slices"
)

const (
	// framesAhead is how many frames may be on their way to a tab. With two, the
	// next frame is made while the tab draws the last, and no queue builds up.
	framesAhead = 2
	// Each frame repeats why the tab's last keptRefusals commands failed, since a
	// frame can be lost with its connection. A user makes few mistakes in that time.
	keptRefusals = 8
	// rememberedTabs leaves room, beside the connected tabs, for those that have
	// lost their connection and may come back.
	rememberedTabs = 4 * maxTabs
)

// ErrNotACommand is returned by [Connection.Receive] for a message that cannot be answered.
var ErrNotACommand = errors.New("not a command")

// tab is what the Backend knows of one browser tab. It outlasts the tab's
// connections, and the Backend's lock guards it.
type tab struct {
	id             string
	width, height  int      // in pixels; 0 until the tab sends its size
	covered        int      // how much of the height the controls at the bottom take
	pointX, pointY *big.Int // the cell under the pointer, or nil
	done           int64    // the number of the tab's last command
	refusals       []refusal
}

// refusal says why a command failed.
type refusal struct {
	number int64
	reason string
}

// Connection carries one tab's commands and frames. One goroutine may call
// Receive while another calls NextFrame.
type Connection struct {
	backend *Backend
	tab     *tab
	ready   chan struct{} // holds a token for each frame that the tab is ready for
	encoder frameEncoder
	sent    *scene // what the last frame showed, or nil
}

// Connect starts a connection for a tab, which has chosen its own id. A tab that
// was connected lately goes on where it left off. A transport that serves several
// tabs calls [Backend.ReserveTab] first.
func (b *Backend) Connect(tabID string) *Connection {
	c := &Connection{backend: b, tab: b.findTab(tabID), ready: make(chan struct{}, framesAhead)}
	for range framesAhead {
		c.ready <- struct{}{}
	}
	return c
}

// findTab returns the tab that has an id, or a new tab if none is remembered.
func (b *Backend) findTab(id string) *tab {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := &tab{id: id}
	if i := slices.IndexFunc(b.tabs, func(t *tab) bool { return t.id == id && id != "" }); i >= 0 {
		t = b.tabs[i]
		b.tabs = slices.Delete(b.tabs, i, i+1)
	} else if len(b.tabs) == rememberedTabs {
		b.tabs = slices.Delete(b.tabs, 0, 1)
	}
	b.tabs = append(b.tabs, t)
	return t
}

// Receive carries out one message from the tab. A command that fails is not an
// error here: the next frame tells the tab why. The only error is [ErrNotACommand].
func (c *Connection) Receive(message []byte) error {
	var cmd command
	cmd.unreadable = json.Unmarshal(message, &cmd)
	// An unreadable command is still answered if it has a number. Otherwise the tab
	// would send it again after each new connection.
	if cmd.unreadable != nil && cmd.Number == 0 {
		return ErrNotACommand
	}
	if cmd.Do == "ready" {
		select {
		case c.ready <- struct{}{}:
		default:
		}
		return nil
	}
	c.backend.change(func() { c.backend.performOnce(c.tab, cmd) })
	return nil
}

// performOnce skips a command that was sent again because its answer was lost,
// and keeps any error for the tab's next frame.
func (b *Backend) performOnce(t *tab, c command) {
	if c.Number <= t.done {
		return
	}
	t.done = c.Number
	if err := b.perform(t, c); err != nil {
		t.refusals = append(t.refusals, refusal{c.Number, b.Explain(err)})
		t.refusals = t.refusals[max(len(t.refusals)-keptRefusals, 0):]
	}
}

// NextFrame waits until something has changed and the tab is ready, and returns
// a frame of the latest state. The states in between are never drawn. The next
// call reuses the bytes. The only error is ctx's.
func (c *Connection) NextFrame(ctx context.Context) ([]byte, error) {
	if c.sent != nil {
		c.sent.waitForChange(ctx)
	}
	select {
	case <-c.ready:
	case <-ctx.Done():
	}
	for ctx.Err() == nil {
		s := c.backend.sceneFor(c.tab)
		// Nothing can be drawn until the tab has sent its size.
		if s.tab.width > 0 {
			c.sent = &s
			return c.encoder.encode(s), nil
		}
		s.waitForChange(ctx)
	}
	return nil, ctx.Err()
}

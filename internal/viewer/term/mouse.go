package term

import (
	"image"
	"math/big"

	tea "charm.land/bubbletea/v2"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/viewer/patterns"
	"github.com/boundless-life/life/internal/viewer/session"
)

// tool is what a drag with the left button does. The other buttons always pan.
type tool int

const (
	panning tool = iota
	drawing
	selecting
	moving // used in place of selecting when the drag starts inside the selection
)

func (t tool) String() string { return [...]string{"panning", "drawing", "selecting", "moving"}[t] }

// drawingScale is the largest scale at which no character shows more than one
// cell. The terminal reports the mouse only to the nearest character.
const drawingScale = -1

// drag is the state of a mouse button that is being held down.
type drag struct {
	tool        tool
	first, last image.Point  // in characters
	anchor      life.Rect    // the cells under the first character
	stroke      life.Pattern // the cells drawn over so far
	state       int          // what the stroke draws; 0 erases
}

// applied returns p with the stroke drawn on it.
func (d *drag) applied(p life.Pattern) life.Pattern {
	return patterns.ClipToGrid(patterns.Paint(p, d.stroke, min(d.state, p.Rule().States()-1))) // The rule may change during a drag.
}

func (m *model) chooseTool(t tool) {
	m.tool = t
	m.drag = nil
	if t == panning {
		return
	}
	m.player.Pause()
	m.camera.Follow(false)
	if t == drawing {
		m.camera.Zoom(max(m.camera.Scale()-drawingScale, 0))
	}
}

// point does what the mouse asks.
func (m *model) point(msg tea.MouseMsg) {
	mouse := msg.Mouse()
	at := image.Pt(mouse.X, mouse.Y)
	switch msg.(type) {
	case tea.MouseWheelMsg:
		m.wheel(mouse.Button, at)
	case tea.MouseClickMsg:
		m.note = ""
		m.closePanel()
		m.beginDrag(mouse.Button, at)
	case tea.MouseMotionMsg:
		m.dragTo(at)
	case tea.MouseReleaseMsg:
		m.endDrag()
	}
}

func (m *model) wheel(button tea.MouseButton, at image.Point) {
	steps := map[tea.MouseButton]int{tea.MouseWheelUp: 1, tea.MouseWheelDown: -1}[button]
	if m.panel != nil {
		m.panel.scrolled -= steps
		return
	}
	m.camera.ZoomAt(float64(steps), float64(at.X)+0.5, float64(2*at.Y+1))
}

func (m *model) beginDrag(button tea.MouseButton, at image.Point) {
	d := &drag{first: at, last: at, anchor: m.cellsAt(at)}
	if button == tea.MouseLeft {
		d.tool = m.tool
	}
	if area := m.player.State().Selection; d.tool == selecting && area != nil && at.In(m.characters(*area)) {
		d.tool = moving
	}
	if d.tool == drawing && m.camera.Scale() > drawingScale {
		m.note = "Zoom in to draw."
		return
	}
	if patterns.State(m.state.Pattern, d.anchor.X, d.anchor.Y) != m.pen() {
		d.state = m.pen()
	}
	m.drag = d
	if d.tool != panning {
		m.dragTo(at)
	}
}

func (m *model) dragTo(at image.Point) {
	d := m.drag
	if d == nil {
		return
	}
	moved := at.Sub(d.last)
	switch d.tool {
	case panning:
		m.camera.Pan(float64(-moved.X), float64(-2*moved.Y))
	case selecting:
		selection := spanning(d.anchor, m.cellsAt(at))
		m.player.Select(&selection)
	case drawing:
		// A fast mouse skips characters, so draw the line from its last position.
		steps := max(moved.X, -moved.X, moved.Y, -moved.Y, 1)
		for step := range steps {
			cell := m.cellsAt(d.last.Add(moved.Mul(step + 1).Div(steps)))
			d.stroke = d.stroke.Union(session.OneCell(cell.X, cell.Y))
		}
	}
	d.last = at
}

func (m *model) endDrag() {
	d := m.drag
	m.drag = nil
	if d == nil {
		return
	}
	switch d.tool {
	case drawing:
		m.report("", m.player.Edit(d.applied))
	case moving:
		to := m.cellsAt(d.last)
		m.report("", m.player.Move(geom.Sub(to.X, d.anchor.X), geom.Sub(to.Y, d.anchor.Y)))
	}
}

// spanning returns the smallest rectangle that holds a and b, which have the same size.
func spanning(a, b life.Rect) life.Rect {
	along := func(a, b, size *big.Int) (start, length *big.Int) {
		if a.Cmp(b) > 0 {
			a, b = b, a
		}
		length = geom.Sub(b, a)
		return a, length.Add(length, size)
	}
	var r life.Rect
	r.X, r.Width = along(a.X, b.X, a.Width)
	r.Y, r.Height = along(a.Y, b.Y, a.Height)
	return r
}

package term

import (
	"fmt"
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/viewer/session"
)

// keyHelp is the list under "?", in two columns.
var keyHelp = [2][][2]string{{
	{"Enter", "play or pause"},
	{"Space", "step forward"},
	{"Backspace", "step back"},
	{"+ -", "faster, slower"},
	{"g", "go to a generation"},
	{"r", "reset"},
	{},
	{"] [ wheel", "zoom in, out"},
	{"arrows hjkl", "pan; Shift goes further"},
	{"f", "fit"},
	{"t", "follow the pattern"},
	{},
	{},
	{"q", "quit"},
}, {
	{"i", "information"},
	{"F6", "identify"},
	{"Ctrl-O -S", "open, save"},
	{},
	{"F2", "the mouse draws"},
	{"s S", "next, previous state"},
	{"F4", "the mouse selects"},
	{"F5", "the mouse pans"},
	{"Ctrl-A Esc", "select all, none"},
	{"Ctrl-X -C -V", "cut, copy, paste"},
	{"Del", "clear the selection"},
	{"> <", "turn"},
	{"x y", "flip"},
	{"Ctrl-Z -Y", "undo, redo"},
}}

func helpLines() (lines []string) {
	for i, left := range keyHelp[0] {
		right := keyHelp[1][i]
		lines = append(lines, fmt.Sprintf("%-13s%-26s%-14s%s", left[0], left[1], right[0], right[1]))
	}
	return lines
}

// direction returns where a key pans, in tenths of the screen, or the zero Point.
func direction(key string) image.Point {
	for i, keys := range [][4]string{
		{"left", "h", "shift+left", "H"}, {"right", "l", "shift+right", "L"},
		{"up", "k", "shift+up", "K"}, {"down", "j", "shift+down", "J"},
	} {
		way := [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}[i]
		switch key {
		case keys[0], keys[1]:
			return way
		case keys[2], keys[3]:
			return way.Mul(5) // half of the screen
		}
	}
	return image.Point{}
}

// press does what a key asks.
func (m *model) press(msg tea.KeyPressMsg) tea.Cmd {
	m.note = ""
	if m.prompt != nil {
		return m.answer(msg)
	}
	key := msg.String()
	if way := direction(key); way != (image.Point{}) {
		m.pan(way)
		return nil
	}
	switch key {
	case "q":
		return tea.Quit
	case "ctrl+c":
		if m.player.State().Selection == nil {
			return tea.Interrupt
		}
		return m.copySelection(false)
	case "ctrl+x":
		return m.copySelection(true)
	case "f6":
		return m.identify()
	case "ctrl+l":
		return tea.ClearScreen
	}
	m.watchKey(key)
	m.editKey(key)
	return nil
}

// watchKey handles the keys for playback, the camera and the panels.
func (m *model) watchKey(key string) {
	switch key {
	case "enter", "ctrl+j":
		m.player.Toggle()
	case "space":
		m.player.Step()
	case "backspace", "ctrl+h":
		m.player.StepBack()
	case "+", "=":
		m.player.Faster()
	case "-", "_":
		m.player.Slower()
	case "g":
		m.askGeneration()
	case "r":
		m.player.Reset()
		m.fit()
	case "]":
		m.camera.Zoom(1)
	case "[":
		m.camera.Zoom(-1)
	case "f":
		m.fit()
	case "t":
		m.camera.Follow(!m.camera.Following())
	case "i":
		m.toggle(&panel{title: "Information", lines: func() []string { return describe(m.state.Pattern) }})
	case "?", "f1":
		m.toggle(&panel{title: "Keys", lines: helpLines})
	case "esc":
		if m.panel == nil {
			m.player.Select(nil)
		}
		m.closePanel()
	}
}

// editKey handles the keys for the tools, the selection, editing and files.
func (m *model) editKey(key string) {
	switch key {
	case "f2":
		m.chooseTool(drawing)
	case "s":
		m.nextPen(1)
	case "S", "shift+s":
		m.nextPen(-1)
	case "f4":
		m.chooseTool(selecting)
	case "f5":
		m.chooseTool(panning)
	case "ctrl+a":
		m.selectAll()
	case "ctrl+v":
		m.paste(m.clipboard)
	case "delete":
		m.report("", m.player.Clear())
	case ">":
		m.transform(session.TurnRight)
	case "<":
		m.transform(session.TurnLeft)
	case "x":
		m.transform(life.Pattern.FlipX)
	case "y":
		m.transform(life.Pattern.FlipY)
	case "ctrl+z":
		m.player.Undo()
	case "ctrl+shift+z", "ctrl+y": // most terminals cannot send Ctrl-Shift-Z
		m.player.Redo()
	case "ctrl+o":
		m.askToOpen()
	case "ctrl+s":
		m.askToSave()
	}
}

func (m *model) transform(symmetry session.Symmetry) {
	m.report("", m.player.Transform(symmetry))
}

// pan moves by tenths of the screen, or scrolls the panel if one is open.
func (m *model) pan(tenths image.Point) {
	if m.panel != nil {
		m.panel.scrolled += tenths.Y
		return
	}
	// The step is a whole number of characters and of cells, so that a still
	// pattern is drawn with the same glyphs afterwards.
	unit := max(2, 1<<max(-int(m.camera.Scale()), 0))
	step := func(pixels int) int { return max(pixels/10/unit, 1) * unit }
	m.camera.Pan(float64(tenths.X*step(m.columns)), float64(tenths.Y*step(2*m.rows)))
}

package term

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/viewer/session"
)

// maxSharedCells keeps a copy within what terminals pass to the system's clipboard.
const maxSharedCells = 50_000

// copySelection keeps the selected cells for Ctrl-V, and offers them as RLE to
// the terminal, which may pass them to the system's clipboard.
func (m *model) copySelection(cut bool) tea.Cmd {
	if m.selection.Area() == nil {
		m.report("", session.ErrNoSelection)
		return nil
	}
	if cut {
		m.player.Pause()
	}
	m.clipboard = m.selection.Cells(m.player.State().Pattern)
	m.note = "Cells copied: " + count.Short(m.clipboard.Population())
	if cut {
		m.report(m.note, m.selection.Clear(m.player))
	}
	var text strings.Builder
	if m.clipboard.Mass() > maxSharedCells || life.Pattern(m.clipboard).Write(&text, life.RLE) != nil {
		m.note += ", too many for other programs"
		return nil
	}
	return tea.SetClipboard(text.String())
}

// paste lays a piece in the middle of the screen.
func (m *model) paste(piece pattern.Pattern) {
	x, y := m.camera.CellAt(float64(m.columns)/2, float64(m.rows))
	err := m.selection.Paste(m.player, piece, x, y)
	if m.report("Pasted. Drag it to its place; Esc lets go.", err); err == nil {
		m.pickUp(selecting)
	}
}

// pasteText takes what the terminal pastes: part of an answer, or a pattern.
func (m *model) pasteText(text string) tea.Cmd {
	if m.prompt != nil {
		m.prompt.answer = append(m.prompt.answer, []rune(strings.TrimSpace(text))...)
		return nil
	}
	return func() tea.Msg {
		piece, err := life.Parse(text)
		return finished(func() {
			if m.report("", err); err == nil {
				m.paste(pattern.Pattern(piece))
			}
		})
	}
}

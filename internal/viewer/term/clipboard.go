package term

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/viewer/patterns"
	"github.com/boundless-life/life/internal/viewer/session"
)

// maxSharedCells limits what is offered to the system's clipboard, because terminals
// drop long texts. Their limits differ, so this is a round number: about 100 KB of RLE.
const maxSharedCells = 50_000

// copySelection keeps the selected cells for Ctrl-V, and offers them as RLE to
// the terminal, which may pass them to the system's clipboard.
func (m *model) copySelection(cut bool) tea.Cmd {
	if m.player.State().Selection == nil {
		m.report("", session.ErrNoSelection)
		return nil
	}
	if cut {
		m.player.Pause()
	}
	cells := m.player.State().Selected()
	if patterns.Empty(cells) {
		m.report("", session.ErrEmptySelection)
		return nil
	}
	m.clipboard = cells
	m.note = "Cells copied: " + count.Short(m.clipboard.Population())
	if cut {
		m.report(m.note, m.player.Clear())
	}
	var text strings.Builder
	if patterns.RoughCells(m.clipboard) > maxSharedCells || m.clipboard.Write(&text, life.RLE) != nil {
		m.note += ", too many for other programs"
		return nil
	}
	return tea.SetClipboard(text.String())
}

// paste adds a piece to the pattern in the middle of the screen, and selects it.
func (m *model) paste(piece life.Pattern) {
	x, y := m.camera.CellAt(float64(m.columns)/2, float64(m.rows))
	err := m.player.Paste(piece, x, y)
	m.report("Pasted. Drag it to its place; Esc lets go.", err)
	if err == nil {
		m.chooseTool(selecting)
	}
}

// pasteText handles text that the terminal pastes. It goes into the prompt if one
// is open, and is otherwise read as a pattern.
func (m *model) pasteText(text string) tea.Cmd {
	if m.prompt != nil {
		m.prompt.answer = append(m.prompt.answer, []rune(strings.TrimSpace(text))...)
		return nil
	}
	return func() tea.Msg {
		doc, err := life.ReadOptions{Memory: m.options.Run.Memory, KeepMarks: true}.Read(m.ctx, strings.NewReader(text))
		return finished(func() {
			m.report("", err)
			if err == nil {
				m.paste(doc.Pattern)
				m.note = strings.Join(append(doc.Warnings, m.note), "; ")
			}
		})
	}
}

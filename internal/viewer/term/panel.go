package term

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/boundless-life/life/internal/quote"
)

// panel is a box of text over the picture.
type panel struct {
	title    string
	lines    func() []string // called for each frame
	scrolled int             // how many lines are hidden above
	dismiss  func()          // if set, called when the panel closes
}

// toggle opens a panel, or closes the one of the same title.
func (m *model) toggle(p *panel) {
	same := m.panel != nil && m.panel.title == p.title
	m.closePanel()
	if !same {
		m.panel = p
	}
}

func (m *model) closePanel() {
	if m.panel != nil && m.panel.dismiss != nil {
		m.panel.dismiss()
	}
	m.panel = nil
}

// overlay draws the panel in the middle of the picture's lines.
func (m *model) overlay(picture []string) {
	const frame = 4                   // columns of border and padding
	const narrowest, widest = 30, 100 // columns; a matter of taste
	room := min(m.columns, widest) - frame
	if room < 1 || m.rows < 3 {
		return
	}
	var text []string
	width := min(narrowest, room)
	for _, line := range m.panel.lines() {
		line = strings.ReplaceAll(quote.Controls(line), "\t", " ")
		for part := range strings.SplitSeq(ansi.Wrap(line, room, ""), "\n") {
			text = append(text, part)
			width = max(width, ansi.StringWidth(part))
		}
	}
	footer := "Esc closes"
	if hidden := len(text) - (m.rows - 2); hidden > 0 {
		m.panel.scrolled = min(max(m.panel.scrolled, 0), hidden)
		text = text[m.panel.scrolled:][:m.rows-2]
		footer = "↑ ↓ scroll, Esc closes"
	}

	edge := func(left, label, right string) string {
		return left + ansi.Truncate("─ "+label+" "+strings.Repeat("─", width), width+2, "") + right
	}
	box := []string{edge("╭", m.panel.title, "╮")}
	for _, line := range text {
		box = append(box, "│ "+line+strings.Repeat(" ", width-ansi.StringWidth(line))+" │")
	}
	box = append(box, edge("╰", footer, "╯"))

	left, top := (m.columns-width-frame)/2, (m.rows-len(box))/2
	for i, line := range box {
		under := picture[top+i]
		picture[top+i] = ansi.Truncate(under, left, "") + plain + line + ansi.TruncateLeft(under, left+width+frame, "")
	}
}

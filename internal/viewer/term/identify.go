package term

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/boundless-life/life/identify"
)

// identify pauses, and opens a panel with what "life identify" says of the
// selection, or else of the whole pattern. Closing the panel cancels the search.
func (m *model) identify() tea.Cmd {
	m.player.Pause()
	p := m.player.State().Selected()
	ctx, cancel := context.WithCancel(m.ctx)
	answer := "Looking…"
	m.closePanel()
	m.panel = &panel{title: "Identify", lines: func() []string { return strings.Split(answer, "\n") }, dismiss: cancel}
	return func() tea.Msg {
		result, err := identify.Pattern(ctx, p, identify.Options{Run: m.options.Run})
		return finished(func() {
			answer = strings.TrimSpace(result.String())
			if err != nil {
				answer = err.Error()
			}
		})
	}
}

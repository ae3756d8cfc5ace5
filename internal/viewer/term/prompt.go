package term

import (
	"fmt"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
)

// prompt is a question whose answer is being typed. It does not use the textinput
// of charm's bubbles, whose clipboard dependency searches PATH at every start of the program.
type prompt struct {
	question string
	answer   []rune
	submit   func(answer string) tea.Cmd
}

// line returns the question and as much of the answer's end as fits.
func (p *prompt) line(columns int) string {
	line := p.question + ": " + string(p.answer) + "_"
	return ansi.TruncateLeft(line, ansi.StringWidth(line)-columns, "")
}

// answer handles a key while a prompt is open.
func (m *model) answer(key tea.KeyPressMsg) tea.Cmd {
	p := m.prompt
	switch key.String() {
	case "enter", "ctrl+j":
		m.prompt = nil
		if answer := strings.TrimSpace(string(p.answer)); answer != "" {
			return p.submit(answer)
		}
	case "esc", "ctrl+c":
		m.prompt = nil
	case "backspace", "ctrl+h":
		p.answer = p.answer[:max(len(p.answer)-1, 0)]
	case "ctrl+u":
		p.answer = nil
	default:
		p.answer = append(p.answer, []rune(key.Text)...)
	}
	return nil
}

func (m *model) askGeneration() {
	m.prompt = &prompt{question: "Go to generation", submit: func(answer string) tea.Cmd {
		if generation, err := count.Parse(answer); err != nil {
			m.note = fmt.Sprintf("%q: %v", answer, err)
		} else {
			m.player.GoTo(generation)
		}
		return nil
	}}
}

func (m *model) askToOpen() {
	m.prompt = &prompt{question: "Open a file or a name", submit: func(name string) tea.Cmd {
		m.note = "Opening " + name
		return func() tea.Msg {
			p, err := m.options.Open(m.ctx, name)
			if err == nil {
				err = m.player.Open(p)
			}
			return finished(func() {
				m.report("", err)
				if err == nil {
					m.fit()
				}
			})
		}
	}}
}

func (m *model) askToSave() {
	p := m.state.Pattern
	m.prompt = &prompt{question: "Save generation " + count.Short(p.Generation()) + " as", submit: func(path string) tea.Cmd {
		if _, err := os.Stat(path); err != nil {
			return m.save(path, p)
		}
		m.prompt = &prompt{question: path + " exists. Type y to replace it", submit: func(answer string) tea.Cmd {
			if strings.EqualFold(answer, "y") {
				return m.save(path, p)
			}
			return nil
		}}
		return nil
	}}
}

func (m *model) save(path string, p life.Pattern) tea.Cmd {
	m.note = "Saving " + path
	return func() tea.Msg {
		warnings, err := m.options.Save(m.ctx, path, p)
		return finished(func() { m.report(strings.Join(append([]string{"Saved " + path}, warnings...), "; "), err) })
	}
}

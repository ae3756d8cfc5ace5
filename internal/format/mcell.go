package format

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/boundless-life/life/internal/rule"
)

// mcellReader holds the settings above the cells, and the item being read.
type mcellReader struct {
	*reader
	game, ruleText, gollyRule, board string
	gameLine, ruleLine               int
	wraps, ruleApplied               bool
	count                            counter
	prefix                           int // what a letter from a to j adds to the state that follows it
}

func readMCell(r *reader) error {
	m := mcellReader{reader: r}
	for line := range r.lines() {
		if err := m.readLine(bytes.TrimSpace(line)); err != nil {
			return err
		}
	}
	if m.count.started || m.prefix != 0 {
		return errors.New("the file ends in the middle of an item: it is cut short")
	}
	return m.applyRule()
}

func (m *mcellReader) readLine(line []byte) error {
	end := bytes.IndexAny(line, blanks)
	if end < 0 {
		end = len(line)
	}
	keyword := strings.ToUpper(string(line[:end]))
	text := line[end:]
	value := func() string { return string(bytes.TrimSpace(text)) }
	switch keyword {
	case "#L":
		if err := m.applyRule(); err != nil {
			return err
		}
		return m.readCells(text)
	case "#D":
		m.comment(text)
	case "#N":
		m.setName(text)
	case "#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP":
		return m.readSetting(keyword, value())
	default: // The other keywords only concern the display.
		if len(line) > 0 && line[0] != '#' {
			return fmt.Errorf("each line of an MCell file starts with #, but this is %s", excerpt(line))
		}
	}
	return nil
}

func (m *mcellReader) readSetting(keyword, value string) error {
	if m.ruleApplied {
		return fmt.Errorf("%s must come before the cells", keyword)
	}
	switch keyword {
	case "#GAME":
		m.game, m.gameLine = value, m.line
	case "#RULE":
		if len(m.ruleText) < peekSize { // A rule may span several lines. The check keeps a bad file from growing it forever.
			m.ruleText, m.ruleLine = m.ruleText+value, m.line
		}
	case "#GOLLY":
		m.gollyRule, m.ruleLine = value, m.line
	case "#BOARD":
		m.board = strings.ReplaceAll(strings.ToLower(value), "x", ",")
		m.ruleLine = max(m.ruleLine, m.line)
	case "#WRAP":
		m.wraps = value != "0"
	}
	return nil
}

// applyRule puts the rule together from the settings. Only the first call does anything.
func (m *mcellReader) applyRule() error {
	if m.ruleApplied {
		return nil
	}
	m.ruleApplied = true
	text := m.ruleText
	game := strings.ToLower(m.game)
	switch {
	case m.gollyRule != "":
		text = m.gollyRule
	case game != "" && game != "life" && game != "generations" && m.ruleOverride == nil:
		return atLine(m.gameLine, fmt.Errorf("%w: the MCell game %s is not supported, only the games Life and Generations", rule.ErrUnsupported, excerpt(m.game)))
	case text == "":
		text = "B3/S23"
	}
	if m.board != "" && !strings.Contains(text, ":") {
		surface := ":P"
		if m.wraps {
			surface = ":T"
		}
		text += surface + m.board
	}
	return m.setRule(text, m.ruleLine)
}

func (m *mcellReader) readState(state int) error {
	if state > 1 && m.gollyRule == "" && strings.EqualFold(m.game, "Life") { // In that game, MCell uses the states to color live cells by age.
		m.warn("the colors are dropped: every cell with a state above 0 is live")
		state = 1
	}
	m.prefix = 0
	return m.runState(m.count.take(), state)
}

func (m *mcellReader) readCells(text []byte) error {
	for i, c := range text {
		var err error
		switch {
		case c == ' ' || c == '\t':
		case 'A' <= c && c <= 'X':
			err = m.readState(m.prefix + int(c-'A') + 1)
		case m.prefix != 0:
			err = fmt.Errorf("unexpected character %s: a letter from A to X must follow one from a to j", character(text[i:]))
		case 'a' <= c && c <= 'j':
			m.prefix = statesPerPrefix * int(c-'a'+1)
		case isDigit(c):
			err = m.count.add(c)
		case c == '.':
			err = m.run(m.count.take(), false)
		case c == '$':
			err = m.down(m.count.take())
		default:
			err = fmt.Errorf("unexpected character %s in the cells of an MCell file", character(text[i:]))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

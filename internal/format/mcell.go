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
	wraps, settled                   bool
	count                            counter
	prefix                           int // the states that a to j add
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
	return m.settle()
}

func (m *mcellReader) readLine(line []byte) error {
	end := bytes.IndexAny(line, blanks)
	if end < 0 {
		end = len(line)
	}
	keyword, text := strings.ToUpper(string(line[:end])), line[end:]
	value := func() string { return string(bytes.TrimSpace(text)) }
	switch keyword {
	case "#L":
		if err := m.settle(); err != nil {
			return err
		}
		return m.readCells(text)
	case "#D":
		m.comment(text)
	case "#N":
		m.setName(text)
	case "#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP":
		return m.readSetting(keyword, value())
	default: // the others concern display
		if len(line) > 0 && line[0] != '#' {
			return fmt.Errorf("each line of an MCell file starts with #, but this is %s", excerpt(line))
		}
	}
	return nil
}

func (m *mcellReader) readSetting(keyword, value string) error {
	if m.settled {
		return fmt.Errorf("%s must come before the cells", keyword)
	}
	switch keyword {
	case "#GAME":
		m.game, m.gameLine = value, m.line
	case "#RULE":
		if len(m.ruleText) < glimpse { // longer than any rule
			m.ruleText, m.ruleLine = m.ruleText+value, m.line
		}
	case "#GOLLY":
		m.gollyRule, m.ruleLine = value, m.line
	case "#BOARD":
		m.board, m.ruleLine = strings.ReplaceAll(strings.ToLower(value), "x", ","), max(m.ruleLine, m.line)
	case "#WRAP":
		m.wraps = value != "0"
	}
	return nil
}

// settle puts the rule together, once.
func (m *mcellReader) settle() error {
	if m.settled {
		return nil
	}
	m.settled = true
	text := m.ruleText
	switch game := strings.ToLower(m.game); {
	case m.gollyRule != "":
		text = m.gollyRule
	case game != "" && game != "life" && game != "generations" && m.replacement == nil:
		return atLine(m.gameLine, fmt.Errorf("%w: the MCell game %s is not supported, only the game Life", rule.ErrUnsupported, excerpt(m.game)))
	case text == "":
		text = "B3/S23"
	}
	if m.board != "" && !strings.Contains(text, ":") {
		text += map[bool]string{false: ":P", true: ":T"}[m.wraps] + m.board
	}
	return m.setRule(text, m.ruleLine)
}

func (m *mcellReader) readState(state int) error {
	if state > 1 && m.gollyRule == "" && strings.EqualFold(m.game, "Life") { // where MCell colors the live cells by age
		m.warn("the colors are dropped: every cell with a state above 0 is live")
		state = 1
	}
	alive, err := m.alive(state)
	if m.prefix = 0; err != nil {
		return err
	}
	return m.run(m.count.take(), alive)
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

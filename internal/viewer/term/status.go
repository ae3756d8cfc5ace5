package term

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/viewer/info"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

// status returns the last line of the screen, in the longest form that fits.
func (m *model) status() string {
	s := m.state
	mode, hint := "paused", "Enter plays  ? keys "
	if s.Playing {
		mode, hint = "playing", "Enter pauses  ? keys "
	} else if s.Slow {
		mode, hint = "running", "Enter stops  ? keys "
	}
	if m.camera.Following() {
		mode += "  following"
	}
	if m.tool != panning {
		mode += "  " + m.tool.String()
	}
	if m.tool == drawing && s.Pattern.Rule().States() > 2 {
		mode += fmt.Sprintf(" state %d", m.pen())
	}
	generation, population := count.Short(s.Pattern.Generation()), count.Short(s.Pattern.Population())
	full := "Generation " + generation + "  Population " + population
	brief := "Gen " + generation + "  Pop " + population
	speed, engine := s.Speed.String(), cmp.Or(s.Engine, m.options.Run.Engine.String())

	for _, fields := range [][]string{
		{full, speed, engine, mode, m.zoom()}, {full, speed, mode, m.zoom()}, {full, speed, mode}, {brief, speed, mode}, {brief, mode}, {brief},
	} {
		line := " " + strings.Join(fields, "  ") + "  "
		if spare := m.columns - ansi.StringWidth(line) - len(hint); spare >= 0 {
			return line + strings.Repeat(" ", spare) + hint
		}
	}
	return ansi.Truncate(fmt.Sprintf(" %-*s", m.columns, brief+"  "+mode), m.columns, "")
}

// zoom says how many cells wide a dot on the screen is.
func (m *model) zoom() string {
	switch view, _ := m.view(); {
	case view.Scale < 0:
		return fmt.Sprintf("zoom %d:1", 1<<-view.Scale)
	case view.Scale <= 10:
		return fmt.Sprintf("zoom 1:%d", 1<<view.Scale)
	default:
		return fmt.Sprintf("zoom 1:2^%d", view.Scale)
	}
}

// message returns what to say above the status line, if anything. Call it after
// picture, because it checks whether the frame shows any cell.
func (m *model) message() string {
	s := m.state
	switch {
	case m.prompt != nil:
		return m.prompt.line(m.columns - 1)
	case m.note != "":
		return m.note
	case s.Err != nil:
		return explain(s.Err)
	case s.Slow:
		return fmt.Sprintf("Going to generation %s: %.0f%%. Enter stops.", count.Short(s.Target), 100*s.Progress)
	case m.panel == nil && m.tool == panning && !patterns.Empty(s.Pattern) && !slices.ContainsFunc(m.frame.Pix, lit) && !slices.ContainsFunc(m.frame.States, lit):
		return "Out of view: f fits the pattern, and t follows it."
	}
	return ""
}

// describe returns the lines of the information panel.
func describe(p life.Pattern) (lines []string) {
	for _, row := range info.Rows(p, count.Short) {
		lines = append(lines, row.String())
	}
	if len(p.Comments()) > 0 {
		lines = append(append(lines, ""), p.Comments()...)
	}
	return lines
}

func lit(pixel byte) bool { return pixel != raster.Empty }

package term

import (
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/quote"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

// Styles use the terminal's own colors, so that they suit light and dark
// themes alike. bubbletea drops the colors under NO_COLOR.
const (
	plain    = "\x1b[m"
	bold     = "\x1b[0;1m"
	faint    = "\x1b[0;2m"
	inverse  = "\x1b[0;7m"
	sparse   = "\x1b[0;94m"
	middling = "\x1b[0;36m"
)

// View implements [tea.Model].
func (m *model) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	if m.columns == 0 {
		return view
	}
	lines := m.picture()
	if m.panel != nil {
		m.overlay(lines)
	}
	if message := m.message(); message != "" && m.rows > 0 {
		lines[m.rows-1] = bold + ansi.Truncate(" "+quote.Controls(message), m.columns, "…") + plain
	}
	view.SetContent(strings.Join(append(lines, inverse+m.status()+plain), "\n"))
	return view
}

// picture returns the lines that show the cells.
func (m *model) picture() []string {
	p := m.state.Pattern
	if m.drag != nil && m.drag.tool == drawing {
		p = m.drag.applied(p)
	}
	view, glyphs := m.view()
	m.frame.Draw(p, view)

	board := m.board()
	colors := m.stateColors(p.Rule())
	var selected image.Rectangle
	if area := m.player.State().Selection; area != nil {
		selected = m.characters(*area)
	}
	if m.drag != nil && m.drag.tool == moving {
		selected = selected.Add(m.drag.last.Sub(m.drag.first))
	}
	lines := make([]string, m.rows)
	for row := range lines {
		var line strings.Builder
		current := plain
		for column := range m.columns {
			at := image.Pt(column, row)
			glyph, style := m.character(at, glyphs, board, colors, at.In(selected))
			if style != current {
				line.WriteString(style)
				current = style
			}
			line.WriteRune(glyph)
		}
		lines[row] = line.String() + plain
	}
	return lines
}

// character returns what to show at a place on the screen, once the frame is drawn.
func (m *model) character(at image.Point, glyphs raster.Glyphs, board image.Rectangle, colors stateColors, selected bool) (glyph rune, style string) {
	glyph, shade := glyphs.At(&m.frame, at.X, at.Y)
	style, gridStyle := styleOf(shade), faint
	switch {
	case colors != nil && selected:
		glyph, style = colors.at(&m.frame, glyphs, at.X, at.Y, selectedGray)
		gridStyle = colored(raster.Night, selectedGray)
	case colors != nil:
		glyph, style = colors.at(&m.frame, glyphs, at.X, at.Y, colors[0])
		gridStyle = colored(gray, colors[0])
	case selected:
		style, gridStyle = inverse, inverse
	}
	switch grid := gridLine(at, m.frame.Scale, board); {
	case grid != 0:
		return grid, gridStyle
	case glyph == ' ' && !at.In(board):
		return '░', gridStyle
	case glyph == ' ' && m.frame.Scale == -1 && at.X%2 == 0:
		return '·', gridStyle // A cell of two characters has no room for lines.
	}
	return glyph, style
}

// gridLine returns the character of the grid at a place on the screen, or 0. Where a cell
// is at least four columns wide, lines take its first column and its first row. The
// board gets one more of each, which closes it.
func gridLine(at image.Point, scale int, board image.Rectangle) rune {
	if scale > -2 || !at.In(image.Rectangle{board.Min, board.Max.Add(image.Pt(1, 1))}) {
		return 0
	}
	width := 1 << -scale
	switch vertical, horizontal := at.X%width == 0, at.Y%(width/2) == 0; {
	case vertical && horizontal:
		return '┼'
	case vertical:
		return '│'
	case horizontal:
		return '─'
	}
	return 0
}

// styleOf colors a pixel by its density, in three equal ranges of shades.
func styleOf(shade byte) string {
	const third = (raster.Full - raster.Faint) / 3
	switch {
	case shade == raster.Empty || shade > raster.Full-third:
		return plain
	case shade > raster.Faint+third:
		return middling
	}
	return sparse
}

// board returns the characters that lie on the pattern's bounded grid, or the
// whole screen if it has none.
func (m *model) board() image.Rectangle {
	board := image.Rect(0, 0, m.columns, m.rows)
	grid, _ := patterns.Grid(m.state.Pattern)
	edges := m.characters(grid)
	if grid.Width.Sign() > 0 {
		board.Min.X, board.Max.X = edges.Min.X, edges.Max.X
	}
	if grid.Height.Sign() > 0 {
		board.Min.Y, board.Max.Y = edges.Min.Y, edges.Max.Y
	}
	return board
}

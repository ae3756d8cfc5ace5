// Package term plays a pattern on the whole of a terminal.
//
// It is a bubbletea program over the package viewer. Keys become calls on the
// Player and the Camera, none of which waits for the engine, and each new state
// of the Player comes back as a message.
//
// The camera's pixels are half blocks: one column wide and half a row tall.
// Zoomed out past a cell a pixel, the same view is drawn twice as fine in braille.
package term

import (
	"context"
	"errors"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"
	terminal "golang.org/x/term"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/viewer/session"
)

const frameInterval = time.Second / 60

// Options are the settings of a player.
type Options struct {
	Run    life.Options
	Paused bool
	Follow bool
	// Open reads a pattern by whatever the user may name it.
	Open func(ctx context.Context, name string) (life.Pattern, error)
	// Save writes a pattern to a file, and tells what its format left out.
	Save func(ctx context.Context, path string, p life.Pattern) (warnings []string, err error)
	// Printable makes a line of a user's text safe to show.
	Printable func(string) string
}

// Play shows p until the user quits, and restores the terminal. After Ctrl-C,
// or when ctx is done, the error is [context.Canceled].
func Play(ctx context.Context, p life.Pattern, o Options) error {
	// With a pattern piped in, the keys come from the terminal itself.
	keyboard := os.Stdin
	if !terminal.IsTerminal(int(keyboard.Fd())) {
		in, out, err := tea.OpenTTY()
		if err != nil {
			return errors.New("play needs a terminal to read keys from, and this process has none")
		}
		defer in.Close()
		defer out.Close()
		keyboard = in
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	m := newModel(ctx, pattern.Pattern(p), o)
	defer m.player.Close()
	_, err := tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(keyboard), tea.WithoutSignalHandler()).Run()
	if ctx.Err() != nil || errors.Is(err, tea.ErrInterrupted) {
		return context.Canceled
	}
	return err
}

// model is the player's whole state.
type model struct {
	ctx     context.Context
	options Options
	player  *session.Player
	state   *session.State
	camera  session.Camera
	frame   raster.Frame

	columns, rows int // of the picture, which leaves out the status line; 0 until known
	panel         *panel
	prompt        *prompt
	note          string // shown until the next key

	tool      tool
	drag      *drag
	selection session.Selection
	clipboard pattern.Pattern
}

// A message is one of bubbletea's, or one of these.
type (
	// outdated says that the player has a newer state.
	outdated struct{}
	// finished brings the result of slow work back to the model.
	finished func()
)

func newModel(ctx context.Context, p pattern.Pattern, o Options) *model {
	m := &model{
		ctx: ctx, options: o, player: session.NewPlayer(p, o.Run),
		camera: session.NewCamera(1, 1, session.Lens{Closest: -3, Fitted: -1}),
	}
	m.state = m.player.State()
	return m
}

// Init implements [tea.Model].
func (m *model) Init() tea.Cmd { return m.watch() }

// watch waits for the next state, and skips those that come faster than frames.
func (m *model) watch() tea.Cmd {
	newer := m.player.State().Outdated
	return tea.Tick(frameInterval, func(time.Time) tea.Msg {
		select {
		case <-newer:
		case <-m.ctx.Done():
		}
		return outdated{}
	})
}

// Update implements [tea.Model].
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case outdated:
		cmd = m.watch()
	case finished:
		msg()
	case tea.WindowSizeMsg:
		m.resize(msg.Width, msg.Height)
	case tea.KeyPressMsg:
		cmd = m.press(msg)
	case tea.PasteMsg:
		cmd = m.pasteText(msg.Content)
	case tea.MouseMsg:
		m.point(msg)
	}
	m.state = m.player.State()
	m.camera.Track(m.state.Pattern)
	return m, cmd
}

func (m *model) resize(columns, rows int) {
	first := m.columns == 0
	m.columns, m.rows = max(columns, 1), max(rows-1, 0)
	m.camera.Resize(m.columns, 2*m.rows)
	if !first {
		return
	}
	m.fit()
	m.camera.Follow(m.options.Follow)
	if !m.options.Paused {
		m.player.Play()
	}
}

func (m *model) fit() { m.camera.Fit(m.player.State().Pattern) }

func (m *model) selectAll() {
	m.player.Pause()
	all := m.player.State().Pattern.Bounds()
	m.selection.Select(&all)
}

// report says how something went: the error if there is one, and otherwise success.
func (m *model) report(success string, err error) {
	if m.note = success; err != nil {
		m.note = err.Error()
	}
}

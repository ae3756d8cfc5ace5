// Package term plays a pattern on the whole of a terminal.
//
// It is a bubbletea program over the package session. Keys become calls on the
// Player and the Camera, none of which waits for the engine, and each new state
// of the Player comes back as a message.
//
// The camera's pixels are half blocks: one column wide and half a row tall.
// When a pixel covers more than one cell, the same view is drawn in braille, which
// has twice the resolution.
package term

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	terminal "golang.org/x/term"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/viewer/session"
)

// frameInterval matches the 60 frames a second that bubbletea draws by default.
const frameInterval = time.Second / 60

// Options are the settings of a player.
type Options struct {
	Run    life.Options
	Paused bool
	Follow bool
	// Open reads a pattern from a file, or by a built-in name, within [budget.ViewerTask].
	Open func(ctx context.Context, name string) (life.Pattern, error)
	// Save writes a pattern to a file, and warns of what the file's format cannot hold.
	Save func(ctx context.Context, path string, p life.Pattern) (warnings []string, err error)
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
	m := newModel(ctx, p, o)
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
	options Options // with the memory of one task
	player  *session.Player
	state   *session.State
	camera  session.Camera
	frame   raster.Frame
	profile colorprofile.Profile

	columns, rows int // the size of the picture, without the status line; 0 until known
	panel         *panel
	prompt        *prompt
	note          string // shown until the next key

	tool        tool
	chosenState int // see pen
	drag        *drag
	clipboard   life.Pattern
}

// Update receives these messages beside bubbletea's own.
type (
	// outdated says that the player has a newer state.
	outdated struct{}
	// finished is sent when slow work ends on another goroutine. Update calls it,
	// so it may change the model.
	finished func()
)

func newModel(ctx context.Context, p life.Pattern, o Options) *model {
	// Identifying and reading each have a share of the memory, and the player has the rest.
	player := o.Run
	player.Memory = cmp.Or(player.Memory, life.DefaultMemory)
	o.Run.Memory = budget.ViewerTask.Of(player.Memory)
	player.Memory -= 2 * o.Run.Memory
	m := &model{
		ctx: ctx, options: o, chosenState: 1, player: session.NewPlayer(ctx, p, player),
		// A cell is at most 8 columns wide, and Fit makes it at most 2.
		camera: session.NewCamera(1, 1, session.Lens{Closest: -3, Fitted: -1}),
	}
	m.state = m.player.State()
	return m
}

// Init implements [tea.Model].
func (m *model) Init() tea.Cmd { return m.watch() }

// watch sends outdated when the player has a newer state, but at most once a frame.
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
	case tea.ColorProfileMsg:
		m.profile = msg.Profile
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
	all := m.player.State().Pattern.StateBounds()
	m.player.Select(&all)
}

// report shows err as the note, or the text success if err is nil.
func (m *model) report(success string, err error) {
	m.note = success
	if err != nil {
		m.note = explain(err)
	}
}

// explain returns an error's text, with advice if a flag would help.
func explain(err error) string {
	if errors.Is(err, life.ErrOutOfMemory) {
		return err.Error() + "; raise --memory"
	}
	return err.Error()
}

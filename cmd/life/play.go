package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/viewer/term"
)

func playCommand(c *common) *cobra.Command {
	var generations countFlag
	options := term.Options{Open: c.openQuietly, Save: c.saveQuietly}
	cmd := &cobra.Command{
		Use:   "play [PATTERN]",
		Short: "Watch a pattern in the terminal",
		Long: `Watch a pattern in the terminal; without one, the Gosper gun.

Enter plays and pauses, Space and Backspace step, + and - change the speed,
] and [ zoom, the arrows pan, ? lists every key, and q quits.

` + patternHelp,
		Example: `  life play acorn
  life play copperhead --follow
  life soup --size 200x100 | life play`,
		Args:              atMost(1),
		ValidArgsFunction: completePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			if !isTerminal(os.Stdout) || os.Getenv("TERM") == "dumb" {
				return errors.New("play needs a terminal to draw on; 'life render' writes an animation, and 'life serve' uses the browser")
			}
			doc, err := c.load(ctx, args)
			if errors.Is(err, errNoPattern) {
				doc, err = c.load(ctx, []string{"gosper-gun"})
			}
			if err != nil {
				return err
			}
			p, err := c.advance(ctx, doc.Pattern, generations.n)
			if err != nil {
				return err
			}
			// Catching these signals too lets the player restore the terminal before the process ends.
			ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
			defer stop()
			options.Run = c.options()
			return term.Play(ctx, p, options)
		},
	}
	flags := cmd.Flags()
	flags.VarP(&generations, "generations", "n", "first advance by N generations")
	flags.BoolVar(&options.Paused, "paused", false, "start paused")
	flags.BoolVar(&options.Follow, "follow", false, "start with the camera following the pattern")
	return cmd
}

// openQuietly reads a pattern for the player. The player has the terminal to
// itself, so this neither prints nor reads standard input.
func (c *common) openQuietly(ctx context.Context, name string) (life.Pattern, error) {
	if name == "-" {
		return life.Pattern{}, errors.New("name a file or a built-in pattern")
	}
	options := c.readOptions()
	options.Memory = budget.ViewerTask.Of(options.Memory)
	doc, err := readArgument(ctx, name, options, new(progressBar))
	return doc.Pattern, err
}

// saveQuietly saves a pattern for the player, and like openQuietly leaves the terminal alone.
func (c *common) saveQuietly(ctx context.Context, path string, p life.Pattern) (warnings []string, err error) {
	if isStdout(path) {
		return nil, errors.New("name a file")
	}
	out := newOutput(c)
	out.path = path
	if err := out.check(); err != nil {
		return nil, err
	}
	return out.writeQuietly(ctx, p, out.choose(life.RLE))
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/viewer/web"
)

func serveCommand(c *common) *cobra.Command {
	listen := listenFlag("127.0.0.1:0")
	var noOpen bool
	cmd := &cobra.Command{
		Use:   "serve [PATTERN]",
		Short: "Watch and edit a pattern in the browser",
		Long: `Watch and edit a pattern in the browser, until Ctrl-C. The first line printed is
the page's address, with the token that lets a browser in. Press ? there for the keys.

` + patternHelp,
		Example: `  life serve
  life serve pattern.rle
  life serve acorn --no-open --listen 8080`,
		Args:              atMost(1),
		ValidArgsFunction: completePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			doc, err := c.load(ctx, args)
			noPattern := errors.Is(err, errNoPattern)
			if noPattern {
				doc.Pattern, err = welcome(c.rule.value())
			}
			if err != nil {
				return err
			}
			options := web.Options{Start: doc.Pattern, Label: regularFileName(args), Welcome: noPattern, Run: c.options()}
			releaseGarbage(options.Run.Memory)
			server, err := web.Listen(string(listen), options)
			if err != nil {
				return fmt.Errorf("%w; choose another address with --listen", err)
			}
			if _, err := fmt.Println(server.URL()); err != nil {
				return err
			}
			if server.Exposed() {
				warnf("other machines can connect, and nothing is encrypted; an SSH tunnel is safer")
			}
			if isTerminal(os.Stderr) {
				notef("serving until Ctrl-C")
			}
			if !noOpen {
				go openBrowser(server.OneTimeURL())
			}
			return server.Serve(ctx)
		},
	}
	cmd.Flags().Var(&listen, "listen", "listen here: a port, or HOST:PORT; port 0 is any that is free")
	cmd.Flags().BoolVar(&noOpen, "no-open", false, "do not open the browser")
	offer(cmd, "listen")
	return cmd
}

// welcome returns the pattern to show when none is given. That is a glider gun in
// Conway's rule, and a soup in any other, where the gun might not work or fit.
func welcome(r life.Rule) (life.Pattern, error) {
	if r == (life.Rule{}) {
		return life.Named("gosper-gun")
	}
	// These are chosen for their looks. The soup fills a bounded grid, up to maxSide.
	const usualSide, maxSide, density = 64, 256, 0.375
	side := func(ofGrid int64) int64 { return min(cmp.Or(ofGrid, usualSide), maxSide) }
	width, height := r.GridSize()
	soup, err := life.RandomSoup("welcome", side(width), side(height), density)
	return soup.Centered().WithRule(r).WithName("Soup"), err
}

func openBrowser(url string) {
	// The browser's own messages are dropped, so that our output is only the address.
	browser.Stdout, browser.Stderr = nil, nil
	if err := browser.OpenURL(url); err != nil {
		notef("no browser could be started; open the address above in one")
	}
}

// listenFlag is an address to listen on. Without a host, only this machine can connect.
type listenFlag string

func (f *listenFlag) Type() string   { return "ADDRESS" }
func (f *listenFlag) String() string { return string(*f) }

func (f *listenFlag) Set(text string) error {
	if !strings.Contains(text, ":") {
		text = ":" + text
	}
	host, port, err := net.SplitHostPort(text)
	_, portErr := strconv.ParseUint(port, 10, 16)
	if err != nil || portErr != nil {
		return errors.New("write a port, or a host and a port, as in 8080 or 192.168.1.5:8080")
	}
	*f = listenFlag(net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	return nil
}

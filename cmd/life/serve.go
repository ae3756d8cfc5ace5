package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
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
			unasked := errors.Is(err, errNoPattern)
			if unasked {
				doc.Pattern, err = welcome(c.rule.value())
			}
			if err != nil {
				return err
			}
			options := web.Options{Start: life.Pattern(doc.Pattern), Welcome: unasked, Run: c.options()}
			if len(args) > 0 {
				if file, err := os.Stat(args[0]); err == nil && file.Mode().IsRegular() {
					options.Label = file.Name()
				}
			}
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

// welcome returns what is already moving when no pattern is given: a gun, or a
// soup where that would not work or fit.
func welcome(r rule.Rule) (pattern.Pattern, error) {
	if r == (rule.Rule{}) {
		gun, err := life.Named("gosper-gun")
		return pattern.Pattern(gun), err
	}
	side := func(ofGrid int64) int64 { return min(cmp.Or(ofGrid, 64), 256) }
	soup, err := pattern.RandomSoup("welcome", side(r.Grid().Width), side(r.Grid().Height), 0.375)
	return format.Center(soup).WithRule(r).WithName("Soup"), err
}

func openBrowser(url string) {
	opener := []string{"xdg-open"}
	switch runtime.GOOS {
	case "darwin":
		opener = []string{"open"}
	case "windows":
		opener = []string{"rundll32", "url.dll,FileProtocolHandler"}
	}
	if err := exec.Command(opener[0], append(opener[1:], url)...).Run(); err != nil {
		notef("no browser could be started; open the address above in one")
	}
}

// listenFlag is an address to listen on. One that names no host is on loopback.
type listenFlag string

func (f *listenFlag) Type() string   { return "ADDRESS" }
func (f *listenFlag) String() string { return string(*f) }

func (f *listenFlag) Set(text string) error {
	if !strings.Contains(text, ":") {
		text = ":" + text
	}
	host, port, err := net.SplitHostPort(text)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return errors.New("write a port, or a host and a port, as in 8080 or 192.168.1.5:8080")
	}
	*f = listenFlag(net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	return nil
}

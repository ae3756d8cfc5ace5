package main

import (
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life/internal/census/cluster"
	"github.com/boundless-life/life/internal/count"
)

func workerCommand(c *common) *cobra.Command {
	var wait time.Duration
	cmd := &cobra.Command{
		Use:   "worker INVITE",
		Short: "Lend this machine to a census",
		Long: `Search soups for a census that runs on another machine.

INVITE is a copy of the file that 'life census --listen' writes. A worker can
be started and stopped at any time, and no soup is lost or counted twice. It
waits for a coordinator that is away, and exits when the census ends.`,
		Example: `  life worker invite.txt
  life worker invite.txt --threads 4 --wait 12h`,
		Args: atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return usagef("name the invite file that 'life census --listen' wrote")
			case c.rule.given != nil:
				return usagef("a worker takes its rule from the census, and has no --rule")
			case wait < 0:
				return usagef("--wait cannot be negative")
			}
			invite, err := cluster.ReadInvite(args[0])
			if errors.Is(err, cluster.ErrNotInvite) {
				return fmt.Errorf("%w: life census --listen writes one", err)
			}
			if err != nil {
				return err
			}
			name, _ := os.Hostname()
			meter := startSoupMeter(0, 0)
			defer meter.stop()
			var soups atomic.Int64
			err = cluster.Worker{
				Invite: invite, Name: name, Threads: c.options().Threads, Memory: c.options().Memory, Wait: wait, Log: meter.notef,
				Searched: func(more int64) { meter.set(soups.Add(more)) },
			}.Run(cmd.Context())
			meter.stop()
			if err == nil {
				notef("the census has ended; this worker searched %s soups", count.FormatInt(soups.Load()))
			}
			return err
		},
	}
	cmd.Flags().DurationVar(&wait, "wait", 10*time.Minute, "give up when the coordinator has been away for `TIME`")
	offer(cmd, "wait")
	return cmd
}

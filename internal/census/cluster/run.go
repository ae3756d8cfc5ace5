package cluster

import (
	"context"

	"github.com/boundless-life/life/census"
	"github.com/boundless-life/life/internal/census/tally"
)

// Settings say where a coordinator listens and how workers find it.
type Settings struct {
	Listen    string // host:port; port 0 takes that of an earlier invite, or any
	Advertise string // the host, or host:port, for the invite, if not Listen's
	Invite    string // the path of the invite file
	// CoordinateOnly leaves all the searching to workers.
	CoordinateOnly bool
	// Listening, if set, is called with the invite's address once the invite is written.
	Listening func(address string)
	Log       Logf
}

// KeyFile returns where the coordinator keeps its key.
func (s Settings) KeyFile() string { return s.Invite + ".key" }

// Run is [census.Run] as the coordinator of workers on other machines.
func Run(ctx context.Context, soups int64, options census.Options, settings Settings) (census.Result, error) {
	state, err := tally.Open(soups, tally.Options(options))
	if err != nil {
		return census.Result{}, err
	}
	server, err := listen(settings)
	if err != nil {
		return census.Result{}, err
	}
	defer server.Close()
	if settings.Listening != nil {
		settings.Listening(server.Invite.Address)
	}
	local := server.localWork(options.Threads, options.Memory)
	if settings.CoordinateOnly {
		local = nil
	}
	result, err := state.Run(ctx, func(ctx context.Context, state *tally.State) error {
		return server.coordinate(ctx, state, local)
	})
	return census.Result(result), err
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// command is a program to time.
type command struct {
	args, env []string
	limit     time.Duration // if not 0, it is stopped after so long with errTooSlow
}

var errTooSlow = errors.New("too slow")

// timing is what a whole process took.
type timing struct {
	wall   time.Duration
	cpu    time.Duration // user and system, over all threads
	peak   int64         // resident bytes
	output string
}

func (c command) run() (timing, error) {
	ctx, cancel := context.WithTimeout(context.Background(), cmp.Or(c.limit, time.Hour))
	defer cancel()
	var stdout, stderr strings.Builder
	process := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	process.Env, process.Stdout, process.Stderr = append(os.Environ(), c.env...), &stdout, &stderr
	start := time.Now()
	if err := process.Run(); err != nil {
		if ctx.Err() != nil {
			err = errTooSlow
		}
		return timing{}, fmt.Errorf("%s: %w: %s", strings.Join(c.args, " "), err, stderr.String())
	}
	state := process.ProcessState
	return timing{wall: time.Since(start), cpu: state.UserTime() + state.SystemTime(), peak: peakMemory(state), output: stdout.String()}, nil
}

// interleave runs the commands in turn, again and again, so that changes in the
// machine's load affect all alike. For each it returns the median time and the highest
// peak.
func (b *bench) interleave(commands ...command) ([]timing, error) {
	results, walls := make([]timing, len(commands)), make([][]time.Duration, len(commands))
	// Quick commands are the noisiest, and can afford more turns.
	for turn, start := 0, time.Now(); turn < b.runs || turn < 5*b.runs && time.Since(start) < time.Second; turn++ {
		for i, c := range commands {
			t, err := c.run()
			if err != nil {
				return nil, err
			}
			walls[i] = append(walls[i], t.wall)
			results[i] = timing{wall: median(walls[i]), peak: max(results[i].peak, t.peak), output: t.output}
		}
	}
	return results, nil
}

// repeat returns the median time of work in this process.
func (b *bench) repeat(work func() error) (time.Duration, error) {
	var walls []time.Duration
	for range b.runs {
		start := time.Now()
		if err := work(); err != nil {
			return 0, err
		}
		walls = append(walls, time.Since(start))
	}
	return median(walls), nil
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

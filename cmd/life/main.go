// Life runs Conway's Game of Life on a plane with no edge.
//
// Run "life help" for its commands; docs/commands.md is the manual.
package main

// The command is a client of the public packages: it turns flags into their options,
// and adds progress bars and advice that names flags. The linter keeps it from
// importing the engines, the formats, the pattern tree and the rules.
//
// Each command has a file of its own, named after it, and a line in root.go.
// What they share:
//
//	common.go    --rule, --live, --engine, --threads, --memory and --verbose
//	board.go     --wrap and --walls
//	flags.go     the types of flag values: counts, sizes, windows
//	load.go      PATTERN to a pattern
//	advance.go   running a pattern
//	progress.go  the progress bar
//	memory.go    the default cap, and keeping Go's garbage within it
//	write.go     writing files, standard output and JSON
//	output.go    writing patterns: --format, --output and --window
//	errors.go    messages and exit codes
//	terminal.go  whether input and output are terminals, and their size
//	picture.go   the output flags of render and plot
//	symmetry.go  --symmetry, for soup and census
//	workbench.go what find, rewind, transform and combine share

import (
	"bufio"
	"cmp"
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() { os.Exit(execute()) }

func execute() (exitCode int) {
	defer exitOnPanic()
	// Finding the default cap reads several files, which takes as long as the rest
	// of start-up. It is begun here so that it runs while the flags are parsed.
	go defaultMemory()
	// Cobra ignores errors when it prints help, and a bufio.Writer keeps the first for Flush.
	help := bufio.NewWriter(os.Stdout)
	root := rootCommand()
	root.SetOut(help)
	cmd, err := root.ExecuteContextC(untilInterrupted())
	return report(cmd, cmp.Or(err, help.Flush()))
}

// untilInterrupted returns a context that SIGINT and SIGTERM cancel. Commands
// then save what they must, and return the context's error.
func untilInterrupted() context.Context {
	// Catching SIGPIPE makes a write to a closed pipe return an error instead of ending the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once, unless it comes within a second of the
	// first. Programs such as timeout send two together, to the process and to its group.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	return ctx
}

// interruptible returns what work returns, or ctx's error soon after there is one. It is
// for work that a context cannot stop, such as waiting for a pipe. Work that has not
// returned by then goes on in its goroutine until the process exits.
//
// So the work must not use a universe that its caller closes: the engine's memory
// would be unmapped while it is read. It may make and close one of its own.
func interruptible[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, none T
	if err := ctx.Err(); err != nil {
		return none, err
	}
	done := make(chan error, 1)
	go func() {
		defer exitOnPanic()
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
	}
	// Work that heeds the context gets a moment to tidy up, as by removing its progress bar.
	select {
	case <-done: //nolint:errcheck // The interruption is the error to report.
	case <-time.After(200 * time.Millisecond):
	}
	return none, ctx.Err()
}

// Life runs Conway's Game of Life on a plane with no edge.
//
// Run "life help" for its commands; docs/commands.md is the manual.
package main

// Each command has a file of its own, named after it, and a line in root.go.
// What they share:
//
//	common.go    --rule, --engine, --threads, --memory and --verbose
//	flags.go     the types of flag values: counts, sizes, windows
//	load.go      PATTERN to a pattern
//	advance.go   running a pattern, with progress.go's bar
//	write.go     writing files, standard output and JSON
//	output.go    writing patterns: --format, --output and --window
//	errors.go    messages and exit codes
//	terminal.go  what is a terminal, and what may be sent to one

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() { os.Exit(execute()) }

func execute() (exitCode int) {
	defer exitOnPanic()
	go defaultMemory() // It reads several files, which takes as long as all else before a command.
	return report(rootCommand().ExecuteContextC(untilInterrupted()))
}

// untilInterrupted returns a context that SIGINT and SIGTERM cancel. Commands
// answer it by saving what they must and returning the context's error.
func untilInterrupted() context.Context {
	// With this, writing to a closed pipe is an error and not the end of the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A later signal ends the process at once. One that follows closely does
	// not, since timeout and the like signal both a process and its group.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	return ctx
}

// interruptible returns what work returns, or ctx's error as soon as there is
// one. It is for work that takes no context and may be abandoned at exit.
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
		return none, ctx.Err()
	}
}

package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/quote"
)

// The exit codes are listed in docs/commands.md.
const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130 // 128 + SIGINT, as shells report it
)

// usageError marks a mistake in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// interruption is [context.Canceled] with a message, such as what was saved.
type interruption string

func (i interruption) Error() string { return string(i) }
func (interruption) Unwrap() error   { return context.Canceled }

// report prints what ended a command, if anything needs saying, and returns the exit code.
func report(cmd *cobra.Command, err error) int {
	if err == nil || closedPipe(err) {
		return exitDone
	}
	if errors.Is(err, context.Canceled) {
		if details, ok := errors.AsType[interruption](err); ok {
			notef("interrupted: %v", details)
		} else {
			notef("interrupted")
		}
		return exitInterrupted
	}
	if _, ok := errors.AsType[usageError](err); ok {
		notef("%v (see '%s --help')", err, cmd.CommandPath())
		return exitUsage
	}
	notef("%v%s", err, memoryAdvice(cmd, err))
	return exitFailed
}

// memoryAdvice returns the end of the message for running out of memory, or "" for another error.
func memoryAdvice(cmd *cobra.Command, err error) string {
	if !errors.Is(err, life.ErrOutOfMemory) {
		return ""
	}
	advice := "; allow more with --memory"
	if tooMuch, ok := errors.AsType[*life.MemoryError](err); ok && tooMuch.Limit >= ulimitMemory() {
		advice = "; that is all that this process's ulimit has room for, so raise ulimit -v or -d"
	}
	if engine := cmd.Flag("engine"); engine != nil && engine.Value.String() == life.Tile.String() {
		advice += ", or leave out --engine tile"
	}
	return advice
}

// exitOnPanic, when deferred, reports a bug of ours in one line. With
// GOTRACEBACK set, Go prints the stack instead.
func exitOnPanic() {
	if os.Getenv("GOTRACEBACK") != "" {
		return
	}
	if cause := recover(); cause != nil {
		notef("internal error: %v; please report this command as a bug", cause)
		os.Exit(exitFailed)
	}
}

// closedPipe reports whether the program that reads our output has exited, as
// head does. A broken network connection has the same errno, but is no PathError.
func closedPipe(err error) bool {
	// These are ERROR_BROKEN_PIPE and ERROR_NO_DATA, which syscall does not define on other systems.
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	if _, ok := errors.AsType[*fs.PathError](err); !ok {
		return false
	}
	if runtime.GOOS == "windows" {
		return errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData)
	}
	return errors.Is(err, syscall.EPIPE)
}

// notef prints one line on standard error.
func notef(format string, args ...any) { fmt.Fprintln(os.Stderr, messagef(format, args...)) }

// messagef returns a message as the command prints it: on one line, after the command's name.
func messagef(format string, args ...any) string {
	return "life: " + quote.Controls(fmt.Sprintf(format, args...))
}

func warnf(format string, args ...any) { notef("warning: "+format, args...) }

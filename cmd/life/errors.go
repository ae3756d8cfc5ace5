package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life/internal/budget"
)

const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// usageError marks a mistake in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// interruption is an interruption that has more to tell, such as what was saved.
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
	if errors.Is(err, budget.ErrOutOfMemory) && !strings.Contains(err.Error(), "--memory") {
		err = fmt.Errorf("%w; allow more with --memory", err)
		if engine := cmd.Flag("engine"); engine != nil && engine.Value.String() == "tile" {
			err = fmt.Errorf("%w, or leave out --engine tile", err)
		}
	}
	notef("%v", err)
	return exitFailed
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

// closedPipe reports whether the reader of our output has gone. A broken
// network connection is not that.
func closedPipe(err error) bool {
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
func notef(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "life:", printable(fmt.Sprintf(format, args...)))
}

func warnf(format string, args ...any) { notef("warning: "+format, args...) }

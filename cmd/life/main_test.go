package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this binary on PATH as life, for scripts and for exec.Command.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"life": main}) }

// TestScripts runs testdata/*.txtar. Run one with -run TestScripts/NAME.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			// Without this, every process under the race detector idles for a second.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("LIFE_KERNEL", os.Getenv("LIFE_KERNEL"))
			return nil
		},
	})
}

// exits is the script command "exits CODE PROGRAM ARGS...", which is exec with
// an exit code to expect.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGS...")
	}
	if code := exitCode(ts.Exec(args[1], args[2:]...)); strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// exitCode returns the code of a process that ended with err, or -1 if it has none.
func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	if err != nil {
		return -1
	}
	return 0
}

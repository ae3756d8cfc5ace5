//go:build linux && !race

package main

import (
	"os"
	"runtime/debug"
	"syscall"
	"testing"
)

// The soup is chaos that only just fits, which is the worst case for every copy of it.
func TestProcessStaysWithinTheCap(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	const promised = 1.15*(64<<20) + 50e6
	// Linux starts a child's peak at its parent's, which other tests have raised. 5 resets it.
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		t.Log(err)
	}
	w := newTestFolder(t)
	for _, step := range []struct {
		line, says string
		code       int
	}{
		{"life soup a --size 8400 -o a.rle", "", exitDone},
		{"life run a.rle --rule B1357/S02468 -n 1e9 --checkpoint c.mc", "is saved in c.mc", exitFailed},
		{"life run a.rle --rule B1357/S02468 -n 1e9 --checkpoint c.mc", "going on from", exitFailed},
		{"life run a.rle -n 3 --engine hash -f mc", "", exitDone},
	} {
		cmd := w.start(w.command(step.line + " --threads 1 --memory 64MiB"))
		w.contains(w.ends(cmd, step.code), step.says)
		if peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) * 1024; peak > promised {
			t.Errorf("%s: %.0f MB were resident, and %.0f promised", step.line, peak/1e6, promised/1e6)
		}
	}
}

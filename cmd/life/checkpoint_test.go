//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/boundless-life/life/internal/count"
)

// These soups never settle, so a run of 10^15 generations is always under way.
var endless = map[string]string{
	"tile":  "--rule B34/S34 --engine tile",
	"hash":  "--rule B34/S34 --engine hash",
	"torus": "--rule B34/S34:T100,100",
}

func (w testFolder) savedGeneration() int {
	w.Helper()
	var info struct{ Generation string }
	if err := json.Unmarshal([]byte(w.output("life info --json c.mc")), &info); err != nil {
		w.Fatal(err)
	}
	n, err := strconv.Atoi(info.Generation)
	if err != nil {
		w.Fatal(err)
	}
	return n
}

// goesOn checks that a run from the checkpoint c.mc ends as an undisturbed one does.
func (w testFolder) goesOn(run string) {
	w.Helper()
	run = fmt.Sprintf("%s --to %d -f mc", run, w.savedGeneration()+37)
	w.contains(w.ends(w.start(w.command(run+" --checkpoint c.mc -o resumed.mc")), exitDone), "going on from generation")
	if w.file("resumed.mc") != w.output(run+" --engine tile") {
		w.Errorf("%s: the checkpoint leads to other cells", run)
	}
}

// awaitCheckpoint waits until c.mc is no longer old.
func (w testFolder) awaitCheckpoint(old string) {
	w.Helper()
	w.await("a checkpoint", func() bool { return w.file("c.mc") != old })
}

func TestCheckpointSurvivesKill(t *testing.T) {
	for name, flags := range endless {
		t.Run(name, func(t *testing.T) {
			w, random := newTestFolder(t), rand.New(rand.NewPCG(1, 2))
			w.output("life soup a --size 80 -o a.cells")
			run, reached := "life run a.cells "+flags, 0
			for range 8 {
				// It spends half of its time saving, so many kills come in the middle of that.
				old := w.file("c.mc")
				cmd := w.start(w.command(run + " -n 1e15 --checkpoint c.mc --checkpoint-every 1ms"))
				w.awaitCheckpoint(old)
				time.Sleep(time.Duration(random.Int64N(int64(15 * time.Millisecond))))
				w.signal(cmd, syscall.SIGKILL)
				w.ends(cmd, -1)
				before := reached
				reached = w.savedGeneration()
				if reached <= before {
					t.Fatalf("the checkpoint went from generation %d to %d", before, reached)
				}
			}
			w.goesOn(run)
		})
	}
}

func TestSignalSavesCheckpoint(t *testing.T) {
	for name, flags := range endless {
		t.Run(name, func(t *testing.T) {
			w := newTestFolder(t)
			w.output("life soup a --size 80 -o a.cells")
			run := "life run a.cells " + flags
			for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
				old := w.file("c.mc")
				cmd := w.start(w.command(run + " -n 1e15 --checkpoint c.mc --checkpoint-every 50ms -o out.mc"))
				w.awaitCheckpoint(old)
				time.Sleep(20 * time.Millisecond)
				w.signal(cmd, signal)
				stderr := w.ends(cmd, exitInterrupted)
				w.contains(stderr, "interrupted: generation "+count.Short(big.NewInt(int64(w.savedGeneration())))+" is saved in c.mc")
			}
			if w.file("out.mc") != "" {
				t.Error("an unfinished run wrote its output")
			}
			w.goesOn(run)
		})
	}
}

// A limit on the size of files fails a write as a full disk does, and needs no privilege.
func TestCheckpointSurvivesFullDisk(t *testing.T) {
	w := newTestFolder(t)
	w.output("life soup a -o a.rle")
	run := "life run a.rle --rule B2/S"
	w.output(run + " -n 5 --checkpoint c.mc")
	stderr := w.ends(w.start(w.command("ulimit -f 64; "+run+" -n 1e15 --checkpoint c.mc --checkpoint-every 1ms")), exitFailed)
	w.contains(stderr, "cannot save the checkpoint: write c.mc: file too large")
	if files := w.output("ls -A"); files != "a.rle\nc.mc\n" {
		t.Errorf("the folder holds:\n%s", files)
	}
	w.goesOn(run)
}

func TestCheckpointWhenMemoryRunsOut(t *testing.T) {
	for _, engine := range []string{"auto", "tile", "hash", "stream"} {
		t.Run(engine, func(t *testing.T) {
			w := newTestFolder(t)
			w.output("life soup a --size 500 -o a.rle")
			run := "life run a.rle --rule B2/S"
			stderr := w.ends(w.start(w.command(run+" -n 1e15 --checkpoint c.mc --memory 2MiB --engine "+engine)), exitFailed)
			reached := w.savedGeneration()
			w.contains(stderr, fmt.Sprintf("out of memory at generation %d", reached), "is saved in c.mc", "--memory")
			if reached == 0 {
				t.Error("it did not even start")
			}
			w.goesOn(run)
		})
	}
}

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/boundless-life/life/internal/lifetest"
)

// censusPatience is a timeout so long that only a hang reaches it, even on a loaded
// machine.
const censusPatience = 5 * time.Minute

// censusRig runs real processes in one folder, and ends them with the test.
type censusRig struct {
	*testing.T
	ctx    context.Context
	folder string
}

type censusProcess struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
	ended          chan struct{}
}

func newCensusRig(t *testing.T) censusRig {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), censusPatience)
	t.Cleanup(cancel)
	return censusRig{t, ctx, t.TempDir()}
}

func (r censusRig) start(args ...string) *censusProcess {
	p := &censusProcess{Cmd: exec.CommandContext(r.ctx, "life", args...), ended: make(chan struct{})}
	p.Dir, p.Stdout, p.Stderr = r.folder, &p.stdout, &p.stderr
	if err := p.Start(); err != nil {
		r.Fatal(err)
	}
	go func() {
		_ = p.Wait() // the exit code tells
		close(p.ended)
	}()
	r.Cleanup(p.kill)
	return p
}

func (p *censusProcess) kill() {
	_ = p.Process.Kill() // it may have ended already
	<-p.ended
}

// output waits for a process to exit with a code, and returns what it printed.
func (r censusRig) output(p *censusProcess, code int) string {
	r.Helper()
	if <-p.ended; p.ProcessState.ExitCode() != code {
		r.Fatalf("%v: %v, want exit status %d\n%s", p.Args, p.ProcessState, code, &p.stderr)
	}
	return p.stdout.String()
}

// saved returns how many soups the checkpoint holds, and where the last of them ends.
func (r censusRig) saved() (soups, end int64) {
	var checkpoint struct{ Counted [][2]int64 }
	if text, err := os.ReadFile(filepath.Join(r.folder, "c.json")); err == nil {
		if err := json.Unmarshal(text, &checkpoint); err != nil {
			r.Fatalf("the checkpoint is not whole: %v", err)
		}
	}
	for _, span := range checkpoint.Counted {
		soups, end = soups+span[1]-span[0], span[1]
	}
	return soups, end
}

// await waits on what a process does, never on the clock, so that load cannot fail a test.
func (r censusRig) await(p *censusProcess, done func() bool) {
	r.Helper()
	for !done() {
		select {
		case <-p.ended:
			r.Fatalf("%v ended early: %v\n%s", p.Args, p.ProcessState, &p.stderr)
		case <-time.After(5 * time.Millisecond):
		}
	}
}

func (r censusRig) awaitProgress(p *censusProcess) {
	r.Helper()
	before, _ := r.saved()
	r.await(p, func() bool { soups, _ := r.saved(); return soups > before })
}

// startCensus starts a census that does not end by itself unless it is given --soups.
func (r censusRig) startCensus(more ...string) *censusProcess {
	return r.start(slices.Concat([]string{
		"census", "--soups", "1e9", "--seed", "kill", "--json", "--threads", "1", "--checkpoint", "c.json", "--checkpoint-every", "20ms",
	}, more)...)
}

// soupsToFinish returns a size that leaves some soups to count beyond the checkpoint.
func (r censusRig) soupsToFinish() string {
	_, end := r.saved()
	text, _ := json.Marshal(end + 2000)
	return string(text)
}

func (r censusRig) compareWithSerial(got, soups string) {
	r.Helper()
	if want := r.output(r.start("census", "--soups", soups, "--seed", "kill", "--json", "--threads", "1"), 0); got != want {
		r.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestCensusGoesOnAfterSignals(t *testing.T) {
	r := newCensusRig(t)
	killed := r.startCensus()
	r.awaitProgress(killed)
	killed.kill()
	if runtime.GOOS != "windows" {
		interrupted := r.startCensus()
		r.awaitProgress(interrupted)
		if err := interrupted.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		r.output(interrupted, exitInterrupted)
	}
	soups := r.soupsToFinish()
	r.compareWithSerial(r.output(r.startCensus("--soups", soups, "--threads", "3"), 0), soups)
}

func TestCensusSurvivesKilledWorkersAndCoordinators(t *testing.T) {
	r := newCensusRig(t)
	// The first takes any port, and the later ones that of its invite.
	coordinate := []string{"--listen", "127.0.0.1:0", "--coordinate-only"}
	startWorker := func() *censusProcess { return r.start("worker", "invite.txt", "--threads", "1") }
	coordinator := r.startCensus(coordinate...)
	r.await(coordinator, func() bool { _, err := os.Stat(filepath.Join(r.folder, "invite.txt")); return err == nil })
	workers := []*censusProcess{startWorker(), startWorker()}

	random := lifetest.Seeded(1)
	for _, victim := range random.Perm(len(workers) + 2) {
		r.awaitProgress(coordinator)
		time.Sleep(time.Duration(random.IntN(200)) * time.Millisecond)
		if victim < len(workers) {
			workers[victim].kill()
			workers[victim] = startWorker()
		} else {
			coordinator.kill()
			coordinator = r.startCensus(coordinate...)
		}
	}
	r.awaitProgress(coordinator)
	coordinator.kill()

	// A worker that is away when the census ends cannot know, so keep only one.
	workers[0].kill()
	soups := r.soupsToFinish()
	got := r.output(r.startCensus(append(coordinate, "--soups", soups)...), 0)
	r.output(workers[1], 0)
	r.compareWithSerial(got, soups)
}

//go:build linux && !race

package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// withinCap checks the peak memory of a process that has ended.
func (w testFolder) withinCap(cmd *exec.Cmd, memory float64) {
	w.Helper()
	promised := 1.15*memory + 50e6
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) * 1024
	w.Logf("%s: %.0f MB", cmd.Args[2], peak/1e6)
	if peak > promised {
		w.Errorf("%.0f MB were resident, and %.0f promised", peak/1e6, promised/1e6)
	}
}

// prepareToMeasure resets this process's peak memory, at which Linux starts a child's.
func prepareToMeasure(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		t.Log(err)
	}
}

// The soup is chaos that only just fits, which is the worst case for every copy of it.
func TestProcessStaysWithinTheCap(t *testing.T) {
	prepareToMeasure(t)
	w := testFolder{t, t.TempDir()}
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
		w.withinCap(cmd, 64<<20)
	}
}

// Run one command's cases with -run TestHardCases/NAME.
func TestHardCases(t *testing.T) {
	prepareToMeasure(t)
	inputs := testFolder{t, t.TempDir()}
	inputs.output("life soup a --size 3000 -o chaos.rle")
	inputs.output(`awk 'BEGIN { print "[M2]"; print ".*$..*$***$"; for (i = 4; i <= 65536; i++) print i, i-3, 0, 0, (i == 65536 ? i-3 : 0) }' > deep.mc`)
	for name, cases := range hardCases {
		for _, c := range cases {
			t.Run(name, func(t *testing.T) {
				w := newTestFolder(t)
				w.output("ln -s " + inputs.folder + "/* .")
				prepareToMeasure(t) // Other cases have run while newTestFolder waited for this one's turn.
				c.check(w)
			})
		}
	}
}

func (c hardCase) check(w testFolder) {
	// The work is measured in processor time, so that a busy machine tests as much as an
	// idle one. An answer to Ctrl-C takes far less, and work that ignores it far more.
	const work, answer = time.Second, time.Second
	if c.beside != "" {
		other := w.start(w.command(c.beside))
		defer func() {
			w.signal(other, syscall.SIGINT)
			w.ends(other, exitInterrupted)
		}()
	}
	line := c.line + " --memory 16MiB"
	var cmd *exec.Cmd
	if c.keys == "" {
		cmd = w.start(w.command(line))
	} else {
		console := w.onConsole(80, 24, line)
		console.shows(`\S`)
		console.press(c.keys)
		cmd = console.cmd
	}
	for _, request := range c.requests {
		w.send(request)
	}
	worked := awaitWork(cmd, work)
	w.signal(cmd, syscall.SIGINT) // A process that has ended can be signaled until it is waited for.
	if awaitWork(cmd, worked+answer) >= worked+answer {
		w.Errorf("it worked on after Ctrl-C")
	}
	w.signal(cmd, syscall.SIGKILL)
	code := exitCode(cmd.Wait())
	stderr := fmt.Sprint(cmd.Stderr)
	refused := code == exitFailed && regexp.MustCompile(`(?m)^life: .*(out of memory|too large).*\n\z`).MatchString(stderr)
	if code != exitDone && code != exitInterrupted && !refused {
		w.Errorf("exit code %d: %.500s", code, stderr)
	}
	w.withinCap(cmd, 16<<20)
}

// send starts one of a hard case's requests, and reads the answer in the background.
func (w testFolder) send(request string) {
	address := w.output("for i in $(seq 600); do test -s address.txt || sleep 0.1; done; cat address.txt")
	server, token, _ := strings.Cut(strings.TrimSpace(address), "?")
	route, file, uploads := strings.Cut(request, "<")
	route, query, _ := strings.Cut(route, "?")
	method, body := http.MethodGet, io.Reader(http.NoBody)
	if uploads { // The file is streamed, since this process's memory counts toward that of the next child.
		upload, err := os.Open(filepath.Join(w.folder, file)) // The client closes it.
		if err != nil {
			w.Fatal(err)
		}
		method, body = http.MethodPost, upload
	}
	r, err := http.NewRequestWithContext(w.Context(), method, server+route+"?"+token+"&"+query, body)
	if err != nil {
		w.Fatal(err)
	}
	done := make(chan struct{})
	w.Cleanup(func() { <-done })
	go func() {
		defer close(done)
		response, err := http.DefaultClient.Do(r)
		if err != nil { // Ctrl-C has come first.
			return
		}
		defer response.Body.Close()
		start, _ := io.ReadAll(io.LimitReader(response.Body, 80))
		w.Logf("%s: %s, %q", request, response.Status, start)
		if slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound}, response.StatusCode) {
			w.Errorf("%s did not reach the backend", request)
		}
		_, _ = io.Copy(io.Discard, response.Body)
	}()
}

// awaitWork waits until a process has used so much processor time in all, has ended, or
// has been idle for two seconds. It returns the time used.
func awaitWork(cmd *exec.Cmd, enough time.Duration) (used time.Duration) {
	for lastBusy := time.Now(); used < enough && time.Since(lastBusy) < 2*time.Second; time.Sleep(10 * time.Millisecond) {
		// The fields are those of proc(5): the state, and two times in hundredths of a second.
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", cmd.Process.Pid))
		fields := strings.Fields(string(stat))
		if len(fields) < 15 || fields[2] == "Z" {
			break
		}
		if fields[1] != "(life)" { // The shell is still preparing.
			lastBusy = time.Now()
		}
		user, _ := strconv.Atoi(fields[13])
		system, _ := strconv.Atoi(fields[14])
		if now := time.Duration(user+system) * 10 * time.Millisecond; now > used+50*time.Millisecond {
			used, lastBusy = now, time.Now()
		}
	}
	return used
}

func TestDefaultCapFitsUlimit(t *testing.T) {
	prepareToMeasure(t)
	w := newTestFolder(t)
	// Go maps over a gigabyte as it starts, so the limits are set from what a process has mapped.
	for flag, field := range map[string]string{"-v": "VmSize", "-d": "VmData"} {
		idle := w.start(w.command("life serve --listen 127.0.0.1:0 --no-open"))
		awaitWork(idle, time.Second)
		kilobytes := w.output(fmt.Sprintf("awk '/^%s/ { print $2 + 200000 }' /proc/%d/status", field, idle.Process.Pid))
		w.signal(idle, syscall.SIGKILL)
		w.ends(idle, -1)
		line := fmt.Sprintf("ulimit %s %s; life info 'o!' --rule B1/S012345678 -n 1e9 --engine tile", flag, strings.TrimSpace(kilobytes))
		w.contains(w.ends(w.start(w.command(line)), exitFailed), "out of memory at generation", "raise ulimit")
	}
}

// Some of these interrupts come while the cells are being copied out of an engine that is then closed.
func TestInterruptAtAnyMomentIsClean(t *testing.T) {
	prepareToMeasure(t)
	w := newTestFolder(t)
	w.output("life soup a --size 3000 -o a.rle")
	const line = "life info a.rle -n 8 --engine tile"
	began := time.Now()
	w.output(line)
	length := time.Since(began)
	for percent := 60; percent < 110; percent += 3 {
		cmd := w.start(w.command(line))
		time.Sleep(length / 100 * time.Duration(percent))
		w.signal(cmd, syscall.SIGINT)
		// A signal that comes before the command has begun to catch it leaves no exit code.
		code := exitCode(cmd.Wait())
		if stderr := fmt.Sprint(cmd.Stderr); code == exitFailed || stderr != "" && stderr != "life: interrupted\n" {
			t.Fatalf("exit code %d: %.500s", code, stderr)
		}
	}
}

// One layer of gzip never passes the limit on decompression, so only the promises bound its cost.
func TestGigabytesOfGzipKeepThePromises(t *testing.T) {
	prepareToMeasure(t)
	for _, line := range []string{"''", "'#C comment'", "'2obo$'"} {
		hardCase{line: "yes " + line + " | head -c 6000000 | gzip > part; cat $(yes part | head -500) > 3GB.gz; life info 3GB.gz"}.check(testFolder{t, t.TempDir()})
	}
}

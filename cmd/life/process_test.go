//go:build unix

package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// testFolder is a folder in which a test runs real processes.
type testFolder struct {
	*testing.T
	folder string
}

func newTestFolder(t *testing.T) testFolder {
	t.Parallel()
	return testFolder{t, t.TempDir()}
}

// command returns a process, not yet started, for a line of sh. The shell is
// replaced by the last command of the line, so that signals reach that command.
func (w testFolder) command(line string) *exec.Cmd {
	last := strings.LastIndexByte(line, ';') + 1
	cmd := exec.CommandContext(w.Context(), "sh", "-c", line[:last]+" exec "+line[last:])
	cmd.Dir, cmd.Stderr = w.folder, new(bytes.Buffer)
	cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	return cmd
}

func (w testFolder) start(cmd *exec.Cmd) *exec.Cmd {
	w.Helper()
	if err := cmd.Start(); err != nil {
		w.Fatal(err)
	}
	return cmd
}

// ends waits for a process, checks its exit code, and returns its standard error.
func (w testFolder) ends(cmd *exec.Cmd, code int) string {
	w.Helper()
	err := cmd.Wait()
	var stderr string
	if buffer, ok := cmd.Stderr.(*bytes.Buffer); ok {
		stderr = buffer.String()
	}
	if exitCode(err) != code {
		w.Fatalf("%s: %v, want exit code %d\n%s", cmd.Args[2], err, code, stderr)
	}
	return stderr
}

// output runs a line that must succeed.
func (w testFolder) output(line string) string {
	w.Helper()
	var stdout bytes.Buffer
	cmd := w.command(line)
	cmd.Stdout = &stdout
	w.ends(w.start(cmd), exitDone)
	return stdout.String()
}

func (w testFolder) signal(cmd *exec.Cmd, signal syscall.Signal) {
	w.Helper()
	if err := cmd.Process.Signal(signal); err != nil {
		w.Fatal(err)
	}
}

// file returns a file's contents, or "" if there is no such file.
func (w testFolder) file(name string) string {
	contents, _ := os.ReadFile(filepath.Join(w.folder, name))
	return string(contents)
}

func (w testFolder) await(what string, done func() bool) {
	w.Helper()
	for start := time.Now(); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			w.Fatalf("still waiting for %s", what)
		}
	}
}

func (w testFolder) contains(text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	w := newTestFolder(t)
	cmd := w.command("life soup big --size 1000 -f life106")
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	w.start(cmd)
	if _, err := bufio.NewReader(stdout).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	stdout.Close()
	if stderr := w.ends(cmd, exitDone); stderr != "" {
		t.Errorf("it said %q", stderr)
	}
}

// The command waits for the rest of its input, which never comes.
func TestSignalWhileReadingLeavesTheOutputAlone(t *testing.T) {
	w := newTestFolder(t)
	w.output("life convert glider out.rle")
	before := w.file("out.rle")
	for signal, code := range map[syscall.Signal]int{syscall.SIGINT: exitInterrupted, syscall.SIGTERM: exitInterrupted, syscall.SIGKILL: -1} {
		cmd := w.command("life run - -o out.rle")
		stdin, err := cmd.StdinPipe()
		if err != nil {
			t.Fatal(err)
		}
		w.start(cmd)
		// This is more than a pipe holds, so the command is reading when it returns.
		if _, err := io.WriteString(stdin, "x = 0, y = 0\n"+strings.Repeat("obo$\n", 1<<18)); err != nil {
			t.Fatal(err)
		}
		w.signal(cmd, signal)
		if stderr := w.ends(cmd, code); code == exitInterrupted && stderr != "life: interrupted\n" {
			t.Errorf("after %v it said %q", signal, stderr)
		}
		if w.file("out.rle") != before || w.output("ls -A") != "out.rle\n" {
			t.Errorf("%v changed the folder", signal)
		}
	}
}

func TestFailedWriteLeavesTheInputAlone(t *testing.T) {
	w := newTestFolder(t)
	w.output("life soup a --size 300 -o a.rle")
	before := w.file("a.rle")
	stderr := w.ends(w.start(w.command("ulimit -f 8; life run a.rle -o a.rle")), exitFailed)
	w.contains(stderr, "write a.rle: file too large")
	if w.file("a.rle") != before || w.output("ls -A") != "a.rle\n" {
		t.Error("the folder has changed")
	}
}

func TestNamedPipes(t *testing.T) {
	w := newTestFolder(t)
	w.output("mkfifo pipe")
	writer := w.start(w.command("life convert glider pipe"))
	w.contains(w.output("life info pipe --json"), `"name":"Glider"`)
	w.ends(writer, exitDone)
	w.output("test -p pipe")
}

// The pipe fills up, because the test stops reading from it.
func TestInterruptWhileWritingToANamedPipe(t *testing.T) {
	w := newTestFolder(t)
	path := filepath.Join(t.TempDir(), "pipe")
	w.output("mkfifo " + path)
	cmd := w.start(w.command("life soup a --size 2000 -o " + path))
	pipe, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	if _, err := pipe.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	time.Sleep(100 * time.Millisecond)
	w.signal(cmd, syscall.SIGTERM)
	w.contains(w.ends(cmd, exitInterrupted), "interrupted")
}

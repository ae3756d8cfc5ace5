package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
)

// startServe returns the address that life serve prints. When the test ends it must answer Ctrl-C.
func startServe(t *testing.T, args ...string) string {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C")
	}
	cmd := exec.Command("life", append([]string{"serve"}, args...)...)
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		if code := exitCode(cmd.Wait()); code != exitInterrupted {
			t.Errorf("exit code %d", code)
		}
	})
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/\?token=\w{26}\n$`).MatchString(line) {
		t.Fatalf("the first line is %q (%v)", line, err)
	}
	return strings.TrimSpace(line)
}

// servedPattern returns the RLE that a server saves, or why it does not.
func servedPattern(t *testing.T, address string) string {
	t.Helper()
	response, err := http.Get(strings.Replace(address, "/?", "/save?format=rle&", 1))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return string(text)
}

func TestServeShowsItsPattern(t *testing.T) {
	for want, args := range map[string][]string{
		"rule = B36/S23\n3o!":  {"[[1,1,1]]", "--rule", "HighLife", "--listen", ":0"},
		"#N Gosper glider gun": {},
		"rule = B3/S23:T20,10": {"--rule", "B3/S23:T20,10"},
	} {
		if got := servedPattern(t, startServe(t, append(args, "--no-open")...)); !strings.Contains(got, want) {
			t.Errorf("life serve %v shows %q", args, got)
		}
	}
}

func TestServeOpensTheBrowser(t *testing.T) {
	folder := t.TempDir()
	for _, opener := range []string{"xdg-open", "open"} {
		if err := os.WriteFile(filepath.Join(folder, opener), []byte("#!/bin/sh\necho \"$1\" >>\"${0%/*}/opened\"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	startServe(t, "blinker", "--no-open")
	printed := startServe(t, "glider")

	var opened []byte
	for deadline := time.Now().Add(2 * time.Minute); len(opened) == 0; time.Sleep(10 * time.Millisecond) {
		opened, _ = os.ReadFile(filepath.Join(folder, "opened"))
		if time.Now().After(deadline) {
			t.Fatal("no browser was opened")
		}
	}
	address := strings.TrimSpace(string(opened))
	if got := servedPattern(t, address); address == printed || !strings.Contains(got, "#N Glider") {
		t.Errorf("the browser is sent to %s, which shows %q", address, got)
	}

	port := regexp.MustCompile(`:\d+`).FindString(printed)
	message, err := exec.Command("life", "serve", "--no-open", "--listen", port).CombinedOutput()
	if exitCode(err) != exitFailed || !strings.Contains(string(message), "--listen") {
		t.Errorf("on a port in use: %s (%v)", message, err)
	}
}

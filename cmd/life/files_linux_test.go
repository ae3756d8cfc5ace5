package main

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestKillWhileWritingLeavesNothing(t *testing.T) {
	w := newTestFolder(t)
	cmd := w.start(w.command("life plot blinker -n 1e9 --every 1 -o out.csv"))
	w.await("the file to be written", func() bool {
		descriptors, _ := filepath.Glob("/proc/" + strconv.Itoa(cmd.Process.Pid) + "/fd/*")
		return slices.ContainsFunc(descriptors, func(descriptor string) bool {
			path, _ := os.Readlink(descriptor)
			info, err := os.Stat(descriptor)
			return strings.HasPrefix(path, w.folder) && err == nil && info.Size() > 0
		})
	})
	w.signal(cmd, syscall.SIGKILL)
	w.ends(cmd, -1)
	if left := w.output("ls -A"); left != "" {
		t.Errorf("the folder holds %s", left)
	}
}

// Docker's -v file:file makes such a mount. This one exists only in the test's own namespace.
func TestBindMountedFileIsWritten(t *testing.T) {
	w := newTestFolder(t)
	w.output("life soup a --size 100 -o outside.rle; touch inside.rle")
	mounted := "unshare -Urm sh -c 'mount --bind outside.rle inside.rle && "
	if err := w.command(mounted + "true'").Run(); err != nil {
		t.Skipf("this user cannot make a mount namespace: %v", err)
	}
	w.output(mounted + "life run glider -o inside.rle'")
	if got := w.file("outside.rle"); got != w.output("life run glider") || w.output("ls -A") != "inside.rle\noutside.rle\n" {
		t.Errorf("the file holds %q, beside %q", got, w.output("ls -A"))
	}
}

func TestHelpFailsOnAFullDevice(t *testing.T) {
	w := newTestFolder(t)
	for _, args := range []string{"", "help", "help run", "run --help", "--version", "version", "completion bash", "list"} {
		w.contains(w.ends(w.start(w.command("life "+args+" >/dev/full")), exitFailed), "no space left")
	}
}

func TestOneFileCannotServeTwoPurposes(t *testing.T) {
	w := newTestFolder(t)
	w.output("ln -s saved link")
	for _, command := range []string{"life run glider", "life census --soups 1 --seed a"} {
		w.output("rm -f saved hard")
		refuse := func(output string) {
			w.contains(w.ends(w.start(w.command(command+" --checkpoint saved "+output)), exitUsage), "different files")
		}
		refuse("-o link")
		w.output(command + " --checkpoint saved; ln saved hard")
		before := w.file("saved")
		for _, output := range []string{"-o link", "-o hard", ">>saved"} {
			refuse(output)
		}
		if w.file("saved") != before {
			t.Errorf("%s changed its checkpoint", command)
		}
	}
}

// The limit on a file's size does not apply to the pipe that the result goes to.
func TestUnsavedLastCheckpointFailsButKeepsTheResult(t *testing.T) {
	w := newTestFolder(t)
	var result strings.Builder
	cmd := w.command("ulimit -f 0; life run glider -n 4 --checkpoint saved.mc")
	cmd.Stdout = &result
	w.contains(w.ends(w.start(cmd), exitFailed), "the last checkpoint was not saved", "file too large")
	if result.String() != w.output("life run glider -n 4") {
		t.Errorf("the result is %q", result.String())
	}
}

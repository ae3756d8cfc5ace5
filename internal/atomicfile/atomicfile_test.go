//go:build unix

package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantFile(t *testing.T, path, contents string, mode fs.FileMode) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	info, err := os.Lstat(path)
	must(t, err)
	if string(got) != contents || info.Mode() != mode {
		t.Errorf("%s holds %q with mode %v, want %q with %v", path, got, info.Mode(), contents, mode)
	}
}

func TestPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	must(t, Write("a", text("new")))
	wantFile(t, "a", "new", 0o640)
	must(t, os.Chmod("a", 0o664))
	must(t, Write("a", text("again")))
	wantFile(t, "a", "again", 0o664)
	must(t, WritePrivate("a", text("secret")))
	wantFile(t, "a", "secret", 0o600)
}

func TestFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, WritePrivate("a", text("old")))
	broken := errors.New("broken")
	for _, path := range []string{"a", "b"} {
		must(t, Check(path))
		err := Write(path, func(w io.Writer) error { return errors.Join(text("half")(w), broken) })
		if !errors.Is(err, broken) {
			t.Errorf("got %v", err)
		}
	}
	wantFile(t, "a", "old", 0o600)
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestSymbolicLinksStay(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("sub", 0o700))
	must(t, os.Symlink("sub/second", "first"))
	must(t, os.Symlink("../real", "sub/second"))
	for _, contents := range []string{"made through a dangling link", "replaced"} {
		must(t, WritePrivate("first", text(contents)))
		wantFile(t, "real", contents, 0o600)
	}
}

func TestPipesAndDescriptorsAreWrittenInPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600))
	done := make(chan error)
	go func() { done <- Write("pipe", text("through")) }()
	if got, err := os.ReadFile("pipe"); string(got) != "through" || <-done != nil {
		t.Errorf("the pipe gave %q, %v", got, err)
	}

	log, err := os.OpenFile("log", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	must(t, err)
	defer log.Close()
	must(t, text("first ")(log))
	must(t, Write(fmt.Sprintf("/dev/fd/%d", log.Fd()), text("second")))
	wantFile(t, "log", "first second", 0o600)
}

func TestErrorsNameThePath(t *testing.T) {
	folder := t.TempDir()
	must(t, os.Symlink("loop", filepath.Join(folder, "loop")))
	for _, path := range []string{folder, filepath.Join(folder, "no", "a"), filepath.Join(folder, "loop")} {
		for _, err := range []error{Check(path), Write(path, text(""))} {
			if err == nil || !strings.HasPrefix(err.Error(), "write "+path+": ") {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestSame(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, errors.Join(
		Write("a", text("")), Write("b", text("")), os.Link("a", "hard"), os.Symlink("a", "soft"),
		os.Symlink("new", "dangling"), os.Symlink(".", "here"), os.Mkdir("folder", 0o700),
	))
	for pair, want := range map[[2]string]bool{
		{"a", "./a"}: true, {"a", "hard"}: true, {"a", "soft"}: true, {"new", "dangling"}: true, {"here/new", "folder/../new"}: true,
		{"a", "b"}: false, {"a", "new"}: false, {"new", "newer"}: false, {"new", "folder/new"}: false, {os.DevNull, os.DevNull}: false,
	} {
		if Same(pair[0], pair[1]) != want || Same(pair[1], pair[0]) != want {
			t.Errorf("%v: want %v", pair, want)
		}
	}
}

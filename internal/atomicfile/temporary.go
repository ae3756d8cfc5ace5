package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"
)

// temporary holds the new contents of a file, in the same folder.
type temporary struct {
	*os.File
	name    string // that it has, or that it will have just before the rename
	unnamed bool
	keep    bool // whether it has the only whole copy of the contents
}

// createBeside is like os.CreateTemp, but takes a mode for the umask to apply to.
func createBeside(path string, mode fs.FileMode) (t *temporary, err error) {
	folder := filepath.Dir(path)
	t = &temporary{name: filepath.Join(folder, ".life-"+rand.Text()+".tmp")}
	t.File, t.unnamed = createUnnamed(folder, mode)
	if !t.unnamed {
		t.File, err = os.OpenFile(t.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	}
	return t, err
}

// commit puts the contents in place of the file at path.
func (t *temporary) commit(path string) error {
	if err := t.Sync(); err != nil {
		return err
	}
	if t.unnamed {
		if err := link(t.File, t.name); err != nil {
			return err
		}
	}
	if err := t.Close(); err != nil {
		return err
	}
	// This rename tries again for two seconds on Windows, where a virus scanner may hold either file.
	err := robustio.Rename(t.name, path)
	// A file may be writable and yet not replaceable: a mount point, such as Docker makes
	// of one file, or another user's file in a shared folder such as /tmp.
	if errors.Is(err, syscall.EBUSY) || errors.Is(err, syscall.EPERM) {
		return t.copyOver(path)
	}
	if err != nil {
		return err
	}
	// Syncing the folder makes the rename outlast a power cut. Not every system can do it.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// copyOver overwrites the file at path, and gives it the temporary file's permissions.
// That is not atomic, so the temporary file stays if the copy fails part of the way.
func (t *temporary) copyOver(path string) error {
	from, err := os.Open(t.name)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer to.Close()
	if err := copyMode(to, from); err != nil {
		return err
	}
	err = to.Truncate(0)
	if err == nil {
		_, err = io.Copy(to, from)
	}
	if err == nil {
		err = to.Sync()
	}
	if err != nil {
		t.keep = true
		return fmt.Errorf("%v; its new contents are in %s", cause(err), t.name) //nolint:errorlint // writeError would drop the text.
	}
	return nil
}

func copyMode(to, from *os.File) error {
	want, err := from.Stat()
	if err != nil {
		return err
	}
	if has, err := to.Stat(); err != nil || has.Mode() == want.Mode() {
		return err
	}
	return to.Chmod(want.Mode())
}

// discard removes a temporary file. It does nothing to one that has been renamed.
func (t *temporary) discard() {
	_ = t.Close()
	if !t.keep {
		_ = os.Remove(t.name)
	}
}

// Package atomicfile replaces files whole or not at all.
//
// The new contents go to a temporary file in the same folder, which is synced and
// then renamed over the old file. A failure, a kill or a power cut at any moment
// leaves either the old contents or the new. Only a kill or a power cut can leave
// the temporary file behind, under a name such as .life-ABC123.tmp.
//
// The rename is natefinch/atomic's ReplaceFile. That library's WriteFile does not
// suit us: it makes new files private, replaces symbolic links and devices, does
// not sync the folder, and flattens errors into text.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Write replaces the file at path with what write produces. A file that exists
// keeps its permissions, and a symbolic link keeps pointing at it. Devices and
// pipes are written in place.
func Write(path string, write func(io.Writer) error) error { return replace(path, false, write) }

// WritePrivate is [Write] for secrets: only its owner can ever read the file.
func WritePrivate(path string, write func(io.Writer) error) error { return replace(path, true, write) }

// Check returns the error that [Write] would meet before its first byte, so
// that long work need not be done in vain. It changes nothing.
func Check(path string) error {
	t, err := findTarget(path)
	if err != nil || t.inPlace {
		return writeError(path, err)
	}
	temporary, err := createBeside(t.path, 0o600)
	if err != nil {
		return writeError(path, err)
	}
	discard(temporary)
	return nil
}

func replace(path string, private bool, write func(io.Writer) error) error {
	t, err := findTarget(path)
	if err != nil {
		return writeError(path, err)
	}
	if t.inPlace {
		return writeInPlace(path, write)
	}
	// The old file may be private, so its replacement is too until it is complete.
	mode := fs.FileMode(0o666)
	if private || t.old != nil {
		mode = 0o600
	}
	temporary, err := createBeside(t.path, mode)
	if err != nil {
		return writeError(path, err)
	}
	defer discard(temporary)
	if err := write(renamedWriter{temporary, path}); err != nil {
		return err
	}
	if t.old != nil && !private {
		copyOwner(temporary, t.old)
		_ = temporary.Chmod(t.old.Mode().Perm()) // Some file systems have no permissions.
	}
	return writeError(path, commit(temporary, t.path))
}

func writeInPlace(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return writeError(path, err)
	}
	if err := write(file); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
}

// createBeside is like os.CreateTemp, but takes a mode for the umask to apply to.
func createBeside(path string, mode fs.FileMode) (*os.File, error) {
	name := filepath.Join(filepath.Dir(path), ".life-"+rand.Text()+".tmp")
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

func commit(temporary *os.File, path string) error {
	if err := temporary.Sync(); err != nil {
		return err
	}
	if err := temporary.Close(); err != nil {
		return err
	}
	if err := atomic.ReplaceFile(temporary.Name(), path); err != nil {
		return err
	}
	// Syncing the folder makes the rename outlast a power cut. Not every system can do it.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// discard removes a temporary file. It does nothing to one that has been committed.
func discard(temporary *os.File) {
	_ = temporary.Close()
	_ = os.Remove(temporary.Name())
}

// renamedWriter writes to a temporary file, but its errors name the path that the user gave.
type renamedWriter struct {
	file *os.File
	path string
}

func (w renamedWriter) Write(b []byte) (int, error) {
	n, err := w.file.Write(b)
	return n, writeError(w.path, err)
}

// writeError reports the cause of err, which may be nil, as a failure to write path.
func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}

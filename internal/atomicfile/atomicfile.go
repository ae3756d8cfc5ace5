// Package atomicfile replaces files whole or not at all.
//
// The new contents go to a temporary file in the same folder, which is synced and
// then renamed over the old file. A failure, a kill or a power cut at any moment
// leaves either the old contents or the new. On Linux the temporary file has no name
// until just before the rename, so a kill leaves nothing behind. Elsewhere a kill or a
// power cut can leave it, under a name such as .life-ABC123.tmp.
//
// A file that cannot be renamed over, such as a bind mount, is overwritten from the
// complete temporary file instead. If that is cut short, the temporary file stays.
package atomicfile

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
)

// Write replaces the file at path with what write produces. A file that exists
// keeps its permissions, and a symbolic link keeps pointing at it. Devices and
// pipes are written in place.
func Write(path string, write func(io.Writer) error) error { return replace(path, false, write) }

// WritePrivate is [Write] for secrets: only its owner can ever read the file. On Windows,
// which has no such permissions, the file is as private as its folder.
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
	temporary.discard()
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
	defer temporary.discard()
	if err := write(renamedWriter{temporary.File, path}); err != nil {
		return err
	}
	if t.old != nil && !private {
		copyOwner(temporary.File, t.old)
		_ = temporary.Chmod(t.old.Mode().Perm()) // Some file systems have no permissions.
	}
	return writeError(path, temporary.commit(t.path))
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
	return &fs.PathError{Op: "write", Path: path, Err: cause(err)}
}

// cause returns an error of the package os without its operation and its path.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }

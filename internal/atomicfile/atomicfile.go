// Package atomicfile replaces files whole or not at all.
//
// The new contents go to a draft in the same folder, which is synced and then
// renamed over the old file. A failure, a kill or a power cut at any moment
// leaves either the old contents or the new.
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
	t, err := find(path)
	if err != nil || t.inPlace {
		return named(path, err)
	}
	d, err := newDraft(t.folder(), 0o600)
	if err != nil {
		return named(path, err)
	}
	d.discard()
	return nil
}

func replace(path string, private bool, write func(io.Writer) error) error {
	t, err := find(path)
	if err != nil {
		return named(path, err)
	}
	if t.inPlace {
		return writeInPlace(path, write)
	}
	mode := fs.FileMode(0o666)
	if private || t.old != nil {
		mode = 0o600
	}
	d, err := newDraft(t.folder(), mode)
	if err != nil {
		return named(path, err)
	}
	defer d.discard()
	if err := write(namedWriter{d.file, path}); err != nil {
		return err
	}
	if t.old != nil && !private {
		inherit(d.file, t.old)
	}
	return named(path, d.commit(t))
}

func writeInPlace(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return named(path, err)
	}
	if err := write(file); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
}

// draft is a file that is not yet in its place.
type draft struct {
	file    *os.File
	path    string
	unnamed bool // nothing is at path yet, so a kill leaves nothing behind
}

func newDraft(folder string, mode fs.FileMode) (*draft, error) {
	d := &draft{path: filepath.Join(folder, ".life-"+rand.Text()[:12]+".tmp")}
	var err error
	if d.file, d.unnamed = createUnnamed(folder, mode); !d.unnamed {
		d.file, err = os.OpenFile(d.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	}
	return d, err
}

func (d *draft) commit(t target) error {
	if err := d.file.Sync(); err != nil {
		return err
	}
	if d.unnamed {
		if err := link(d.file, d.path); err != nil {
			return err
		}
	}
	if err := d.file.Close(); err != nil {
		return err
	}
	if err := atomic.ReplaceFile(d.path, t.path); err != nil {
		return err
	}
	// This makes the rename outlast a power cut, where the system can.
	if folder, err := os.Open(t.folder()); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// discard does nothing after commit has succeeded.
func (d *draft) discard() {
	_ = d.file.Close()
	_ = os.Remove(d.path)
}

// namedWriter keeps the draft's name out of errors.
type namedWriter struct {
	file *os.File
	path string
}

func (w namedWriter) Write(b []byte) (int, error) {
	n, err := w.file.Write(b)
	return n, named(w.path, err)
}

// named reports the cause of err as a failure to write path.
func named(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}

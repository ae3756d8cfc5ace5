//go:build !linux

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
)

func createUnnamed(string, fs.FileMode) (*os.File, bool) { return nil, false }

func link(*os.File, string) error { return errors.ErrUnsupported }

// inherit gives file the old one's permissions, if the file system has any.
func inherit(file *os.File, old fs.FileInfo) { _ = file.Chmod(old.Mode().Perm()) }

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// target is the file that a path leads to.
type target struct {
	path    string      // without symbolic links
	old     fs.FileInfo // nil when the file is new
	inPlace bool        // a device, a pipe or an open descriptor
}

func (t target) folder() string { return filepath.Dir(t.path) }

func find(path string) (target, error) {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return follow(path, nil)
	case err != nil:
		return target{}, err
	case old.IsDir():
		return target{}, errors.New("is a directory")
	case !old.Mode().IsRegular():
		return target{inPlace: true}, nil
	}
	// A rename would go through where the file itself is read-only.
	if file, err := os.OpenFile(path, os.O_WRONLY, 0); err == nil {
		_ = file.Close()
	} else if errors.Is(err, fs.ErrPermission) {
		return target{}, err
	}
	return follow(path, old)
}

// follow takes symbolic links one at a time, since the last may lead to a file
// that does not exist yet, and any may be a descriptor, as /dev/stdout is.
func follow(path string, old fs.FileInfo) (target, error) {
	const maxLinks = 255
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return target{}, err
		}
		if folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") {
			return target{inPlace: true}, nil
		}
		path = filepath.Join(folder, name)
		next, err := os.Readlink(path)
		if err != nil {
			return target{path: path, old: old}, nil //nolint:nilerr // It is not a link.
		}
		if path = next; !filepath.IsAbs(next) {
			path = folder + string(filepath.Separator) + next
		}
	}
	return target{}, errors.New("too many symbolic links")
}

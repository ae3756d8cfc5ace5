package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// target is the file that a path leads to.
type target struct {
	path    string      // without symbolic links
	old     fs.FileInfo // nil when the file is new
	inPlace bool        // a device, a pipe or an open descriptor
}

// Same reports whether two paths lead to one regular file, or would if it existed.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	// Neither exists, so the names that their links end in are compared, and then the folders.
	targetA, errA := followLinks(a, nil)
	targetB, errB := followLinks(b, nil)
	if errA != nil || errB != nil || !sameName(filepath.Base(targetA.path), filepath.Base(targetB.path)) {
		return false
	}
	infoA, errA = os.Stat(filepath.Dir(targetA.path))
	infoB, errB = os.Stat(filepath.Dir(targetB.path))
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// sameName compares names as the system's usual file system does.
func sameName(a, b string) bool {
	return a == b || (runtime.GOOS == "windows" || runtime.GOOS == "darwin") && strings.EqualFold(a, b)
}

func findTarget(path string) (target, error) {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return followLinks(path, nil)
	case err != nil:
		return target{}, err
	case old.IsDir():
		return target{}, errors.New("is a directory")
	case !old.Mode().IsRegular():
		return target{inPlace: true}, nil
	}
	// A rename needs only the folder to be writable, so a read-only file must be refused here.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		_ = file.Close()
	} else if errors.Is(err, fs.ErrPermission) {
		return target{}, err
	}
	return followLinks(path, old)
}

// followLinks resolves symbolic links one at a time. filepath.EvalSymlinks cannot
// do it all, because the last link may lead to a file that does not exist yet, and
// any link may lead to an open descriptor, as /dev/stdout does.
func followLinks(path string, old fs.FileInfo) (target, error) {
	const maxLinks = 255 // as in filepath.EvalSymlinks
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
		path = next
		if !filepath.IsAbs(next) {
			// filepath.Join would drop "link/..", which need not lead back here.
			path = folder + string(filepath.Separator) + next
		}
	}
	return target{}, errors.New("too many symbolic links")
}

package atomicfile

import (
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// createUnnamed opens a file that vanishes with the process, if the folder's file
// system has such files and /proc is there to give it a name later.
func createUnnamed(folder string, mode fs.FileMode) (*os.File, bool) {
	file, err := os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, mode)
	if err != nil {
		return nil, false
	}
	if _, err := os.Stat(descriptorPath(file)); err != nil {
		_ = file.Close()
		return nil, false
	}
	return file, true
}

// link gives an unnamed file a name.
func link(file *os.File, path string) error {
	return unix.Linkat(unix.AT_FDCWD, descriptorPath(file), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}

func descriptorPath(file *os.File) string { return fmt.Sprintf("/proc/self/fd/%d", file.Fd()) }

package atomicfile

import (
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// createUnnamed opens a file that vanishes with the process, if the folder's
// file system has such files and /proc is there to give it a name later.
func createUnnamed(folder string, mode fs.FileMode) (*os.File, bool) {
	file, err := os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, mode)
	if err != nil {
		return nil, false
	}
	if _, err := os.Stat(descriptor(file)); err != nil {
		_ = file.Close()
		return nil, false
	}
	return file, true
}

func link(file *os.File, path string) error {
	return unix.Linkat(unix.AT_FDCWD, descriptor(file), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}

func descriptor(file *os.File) string { return fmt.Sprintf("/proc/self/fd/%d", file.Fd()) }

// inherit gives file the old one's owner and permissions, as far as this user
// and this file system allow.
func inherit(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
	_ = file.Chmod(old.Mode().Perm())
}

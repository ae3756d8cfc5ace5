package main

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// build compiles the command in a source tree, and returns the path of the binary,
// which gets the given name in the temporary folder.
func (b *bench) build(source, name string) (string, error) {
	binary := filepath.Join(b.folder, name)
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	// The released binaries are built without cgo, and so load no C library when they start.
	_, err := command{
		args: []string{"go", "build", "-C", source, "-o", binary, "github.com/boundless-life/life/cmd/life"},
		env:  []string{"CGO_ENABLED=0"},
	}.run()
	return binary, err
}

// otherBuild returns the binary that -against names: a file, or else a commit, which it builds.
func (b *bench) otherBuild(name string) (string, error) {
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() {
		return filepath.Abs(name)
	}
	source, err := b.export(name)
	if err != nil {
		return "", fmt.Errorf("%s is neither a file nor a commit: %w", name, err)
	}
	return b.build(source, "other")
}

// export returns a temporary folder with the source tree of a commit.
func (b *bench) export(commit string) (string, error) {
	archivePath := filepath.Join(b.folder, "other.zip")
	_, err := command{args: []string{"git", "archive", "-o", archivePath, "--end-of-options", commit}}.run()
	if err != nil {
		return "", err
	}
	archive, err := zip.OpenReader(archivePath)
	if err != nil {
		return "", err
	}
	defer archive.Close()
	source := filepath.Join(b.folder, "other-source")
	return source, os.CopyFS(source, archive)
}

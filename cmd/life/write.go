package main

import (
	"bufio"
	"compress/gzip"
	"context"
	"encoding/json"
	"io"
	"os"
	"strings"

	"github.com/boundless-life/life/internal/atomicfile"
)

// writeFile replaces a file, whole or not at all, with what write produces. It is for
// pictures, tables and reports; patterns are written by the library, through output.go.
// The paths "" and "-" are standard output, and a name that ends in .gz is compressed.
// Once ctx is canceled it soon returns, and the file is not replaced.
func writeFile(ctx context.Context, path string, write func(io.Writer) error) error {
	fill := func(w io.Writer) error {
		_, err := interruptible(ctx, func() (struct{}, error) {
			return struct{}{}, encode(w, isGzip(path), write)
		})
		return err
	}
	if isStdout(path) {
		return fill(os.Stdout)
	}
	return atomicfile.Write(path, fill)
}

// checkWritable returns the error that writing to path would meet. Call it before the work.
func checkWritable(path string) error {
	if isStdout(path) {
		return nil
	}
	return atomicfile.Check(path)
}

// checkDistinctFiles returns an error if a file cannot be written, or if two paths lead
// to one file. Standard output counts as the file that it is redirected to.
func checkDistinctFiles(paths ...string) error {
	var files []string
	for _, path := range paths {
		if err := checkWritable(path); err != nil {
			return err
		}
		if isStdout(path) {
			path = "/dev/stdout"
		}
		for _, earlier := range files {
			if !atomicfile.Same(earlier, path) {
				continue
			}
			if earlier == path {
				return usagef("%s is named for two purposes, which must be different files", path)
			}
			return usagef("%s and %s are one file, and must be different files", earlier, path)
		}
		files = append(files, path)
	}
	return nil
}

func isStdout(path string) bool { return path == "" || path == "-" || path == "/dev/stdout" }

func isPipeOrDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeDevice) != 0
}

func isGzip(path string) bool { return strings.HasSuffix(strings.ToLower(path), ".gz") }

func encode(w io.Writer, compress bool, write func(io.Writer) error) error {
	if compress {
		const level = 4                                // as for patterns: much faster than the default, and little larger
		compressor, _ := gzip.NewWriterLevel(w, level) // It fails only for a level that does not exist.
		if err := encode(compressor, false, write); err != nil {
			return err
		}
		return compressor.Close()
	}
	buffer := bufio.NewWriterSize(w, 64<<10) // the capacity of a pipe on Linux
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// writeJSON writes v on one line.
func writeJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

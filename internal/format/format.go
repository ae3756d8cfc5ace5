// Package format reads and writes pattern files.
//
// Reading is a stream, so memory follows the pattern and not its text:
//
//	bytes ─ unpack ─▶ text ─ detect ─▶ one format's reader ─▶ place ─▶ Document
//	       gzip, zip,  UTF-8,           cells on a sheet,      on the
//	       UTF-16      lines end in \n  or a tree              rule's grid
//
// Each format has a file, and a row in the table below. Invariants:
//   - Content alone decides the format, and input that could mean two things is an error.
//   - No number in a file sizes an allocation or a loop before limits.go has allowed it.
//   - Names and comments pass through [Clean] on the way in and on the way out.
//   - A writer refuses before its first byte.
package format

import (
	"bufio"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boundless-life/life/internal/pattern"
)

// Format is the name of a file format.
type Format string

// The formats.
const (
	JSON      Format = "json"
	Grid      Format = "grid"
	RLE       Format = "rle"
	Cells     Format = "cells"
	Life105   Format = "life105"
	Life106   Format = "life106"
	Macrocell Format = "mc"
	Apgcode   Format = "apgcode"

	// CSV is Grid with commas, for a spreadsheet. It is read as Grid.
	CSV Format = "csv"
	// MCell is only read.
	MCell Format = "mcell"
)

// A codec is what one format can do.
type codec struct {
	format     Format
	extensions []string
	holdsRule  bool
	read       func(*reader) error
	// check refuses a pattern that is too large. After it, write cannot fail but by its output.
	check func(pattern.Pattern) error
	write func(*bufio.Writer, pattern.Pattern, WriteOptions) error
}

var codecs = [...]codec{
	{JSON, []string{".json"}, false, readJSON, checkBoard, writeJSON},
	{Grid, []string{".grid"}, false, readGrid, checkBoard, writeGrid},
	{CSV, []string{".csv"}, false, readGrid, checkBoard, writeCSV},
	{RLE, []string{".rle"}, true, readRLE, checkRLE, writeRLE},
	{Cells, []string{".cells"}, false, readPlaintext, checkPlaintext, writePlaintext},
	{Life105, []string{".lif", ".life"}, true, readLife105, checkLife105, writeLife105},
	{Life106, nil, false, readLife106, checkLife106, writeLife106},
	{Macrocell, []string{".mc"}, true, readMacrocell, checkMacrocell, writeMacrocell},
	{Apgcode, []string{".apgcode", ".apg"}, false, readApgcode, checkApgcode, writeApgcode},
	{MCell, []string{".mcl"}, true, readMCell, nil, nil},
}

// codec returns the row of f, which is all zero if there is none.
func (f Format) codec() codec {
	for _, c := range codecs {
		if c.format == f {
			return c
		}
	}
	return codec{}
}

// Writable reports whether patterns can be written in f.
func (f Format) Writable() bool { return f.codec().write != nil }

// Names lists the formats that can be written.
func Names() []string {
	var names []string
	for _, c := range codecs {
		if c.write != nil {
			names = append(names, string(c.format))
		}
	}
	return names
}

// ByName returns the writable format of that name, in any case.
func ByName(name string) (f Format, ok bool) {
	if f = Format(strings.ToLower(name)); !f.Writable() {
		return "", false
	}
	return f, true
}

// ByExtension returns the format that a file's name asks for, or "" if it asks
// for none, and whether the name ends in .gz. The format may be one that is only read.
func ByExtension(path string) (f Format, gzipped bool) {
	path, gzipped = strings.CutSuffix(strings.ToLower(path), ".gz")
	for _, c := range codecs {
		if slices.Contains(c.extensions, filepath.Ext(path)) {
			return c.format, gzipped
		}
	}
	return "", gzipped
}

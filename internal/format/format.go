// Package format reads and writes pattern files.
//
// Reading is a stream, so its memory depends on the pattern and not on the length
// of the text. The input passes through these stages, which read.go connects:
//
//	unpack.go   takes off gzip and zip, and decodes UTF-16
//	text.go     buffers the text, and turns every kind of line end into \n
//	unwrap.go   takes off what a paste brings along, such as a Markdown fence
//	detect.go   tells the format from the first lines
//	rle.go, …   parses one format
//	builder.go  collects the cells into a tree (macrocell makes its own)
//	states.go   decides what becomes of the states above 1
//	place.go    moves the tree to its position, or to the middle of a bounded grid
//
// Text without a header of its own goes to one of four general readers: matrix_read.go
// for rows in brackets, grid.go for rows of fields, picture.go for rows of two symbols,
// and coordinates.go. They share drawing.go, which finds the rows among captions
// and size lines, and legend.go, which knows what stands for a live cell.
//
// Writing has two stages: check.go refuses what is too large, and the format writes the rest.
// Each format has its own files, and a row in the table codecs below.
//
// Invariants:
//   - Content alone decides the format, and input that could mean two things is an error.
//   - No number in a file sizes an allocation or a loop before limits.go has allowed it.
//   - Names and comments pass through [quote.Clean] on the way in and on the way out.
//   - A pattern that a format cannot hold is refused before the first byte is written.
//   - Nothing here runs a pattern.
package format

import (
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

// contents tells what a format keeps of a pattern besides its live cells.
type contents uint8

const (
	holdsRule contents = 1 << iota
	holdsStates
	holdsGeneration
	holdsAll = holdsRule | holdsStates | holdsGeneration
)

// A codec holds the functions that read and write one format.
type codec struct {
	format     Format
	extensions []string
	holds      contents
	read       func(*reader) error
	// check refuses a pattern that is too large. Once it has passed, only the output can make write fail.
	check func(pattern.Pattern) error
	write func(*writer, pattern.Pattern) error
}

var codecs = [...]codec{
	{JSON, []string{".json"}, holdsStates, readMatrix, checkMatrix, writeJSON},
	{Grid, []string{".grid"}, 0, readGrid, checkMatrix, writeGrid},
	{CSV, []string{".csv"}, 0, readGrid, checkMatrix, writeCSV},
	{RLE, []string{".rle"}, holdsAll, readRLE, checkRLE, writeRLE},
	{Cells, []string{".cells"}, 0, readPicture, checkPlaintext, writePlaintext},
	{Life105, []string{".lif", ".life"}, holdsRule, readLife105, checkLife105, writeLife105},
	{Life106, nil, 0, readLife106, checkLife106, writeLife106},
	{Macrocell, []string{".mc"}, holdsAll, readMacrocell, checkMacrocell, writeMacrocell},
	{Apgcode, []string{".apgcode", ".apg"}, 0, readApgcode, checkApgcode, writeApgcode},
	{MCell, []string{".mcl"}, holdsRule | holdsStates, readMCell, nil, nil},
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

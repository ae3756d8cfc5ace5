package life

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/boundless-life/life/internal/format"
)

// Format is a file format. Its value is the name that the life command takes.
type Format string

// The formats that can be written. RLE and Macrocell keep everything about a
// pattern, and only Macrocell can hold one that has too many cells to list.
const (
	JSON      Format = "json"    // a matrix of the states, such as 0 and 1, on one line
	Grid      Format = "grid"    // rows of the digits 0 and 1
	CSV       Format = "csv"     // the same with commas, for a spreadsheet
	RLE       Format = "rle"     // runs of cells, as in bo$2bo$3o!
	Plaintext Format = "cells"   // rows of . and O, with the name and comments
	Life105   Format = "life105" // placed blocks of . and *, with the rule and comments
	Life106   Format = "life106" // the coordinates of each live cell
	Macrocell Format = "mc"      // Golly's tree, in which repeated parts are written once
	Apgcode   Format = "apgcode" // the canonical code of a still life, oscillator or spaceship
)

// Formats returns the formats that can be written.
func Formats() []Format {
	var formats []Format
	for _, name := range format.Names() {
		formats = append(formats, Format(name))
	}
	return formats
}

// HoldsDeadCells reports whether f writes every cell of a rectangle, so that it can show dead margins.
func (f Format) HoldsDeadCells() bool { return format.Format(f).SpellsOut() }

// FormatOf returns the format that a file's name asks to be written in, such as
// [RLE] for "glider.rle" or "glider.rle.gz". It returns "" for an unknown
// extension, and an error for .mcl and .zip, which can only be read.
func FormatOf(path string) (Format, error) {
	f, _ := format.ByExtension(path)
	if f != "" && !f.Writable() || strings.EqualFold(filepath.Ext(path), ".zip") {
		return "", fmt.Errorf("%s: that format is only read; write one of %s", path, strings.Join(format.Names(), ", "))
	}
	return Format(f), nil
}

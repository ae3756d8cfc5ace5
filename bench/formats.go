package main

import (
	"fmt"
	"os"
	"strings"
)

var (
	fileFormats = []string{"rle", "mc", "mc.gz", "json", "grid", "csv", "cells", "life105", "life106"}
	fileSizes   = [2]string{"2048x820", "2048x8200"}
)

// soupFile is a soup of the given size, in one of fileFormats.
func soupFile(size, name string) input {
	return func(b *bench) (string, error) {
		source, err := b.file("soup-"+size+".rle", "soup", "bench", "--size", size)
		if err != nil {
			return "", err
		}
		return b.file("formats-"+size+"."+name, "run", source, "-n", "0", "-f", strings.TrimSuffix(name, ".gz"))
	}
}

// formats shows that the time to read and write is in proportion to the file's size.
func formats(b *bench) (*table, error) {
	t := newTable("Work", "2048×820 soup", "2048×8200 soup", "Ratio", "Peak memory", "Larger file")
	for _, name := range fileFormats {
		var reads, writes [2]command
		var path string
		for i, size := range fileSizes {
			source, err := soupFile(size, "rle")(b)
			if err != nil {
				return nil, err
			}
			if path, err = soupFile(size, name)(b); err != nil {
				return nil, err
			}
			reads[i] = b.command("info", path)
			writes[i] = b.command("convert", source, os.DevNull, "-f", strings.TrimSuffix(name, ".gz"))
		}
		file, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		works := []string{"Read `%s`", "Read `rle`, write `%s`"}
		if strings.HasSuffix(name, ".gz") {
			works = works[:1]
		}
		for i, work := range works {
			r, err := b.interleave([][2]command{reads, writes}[i][:]...)
			if err != nil {
				return nil, err
			}
			t.row(fmt.Sprintf(work, name), r[0].wall, r[1].wall, ratio(r[1].wall, r[0].wall),
				megabytes(r[0].peak)+" and "+megabytes(r[1].peak), megabytes(file.Size()))
		}
	}
	return t, nil
}

// reading times the part of the large constructions' rows that is only opening the file.
func reading(b *bench) (*table, error) {
	t := newTable("File", "`bgolly`", "`life info`", "Ratio")
	for _, w := range constructions {
		w.generations = "0"
		r, err := b.versus(w, "--threads 1")
		if skipped(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		t.row(w.name, r[0].wall, r[1].wall, ratio(r[0].wall, r[1].wall))
	}
	return t, nil
}

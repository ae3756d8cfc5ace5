package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// firstRelease is the commit that the section on small calls compares with.
const firstRelease = "842261dc9077d74d4dca71753896d5bc8842eda5"

// library runs bench/smallcalls on the library of the first release and on this one.
func library(b *bench) (*table, error) {
	const program = "bench/smallcalls"
	release, err := b.export(firstRelease)
	if err != nil {
		return nil, err
	}
	if err := os.CopyFS(filepath.Join(release, program), os.DirFS(program)); err != nil {
		return nil, err
	}
	var lines [2][]string
	for i, source := range []string{release, "."} {
		r, err := command{args: []string{"go", "run", "-C", source, "./" + program}}.run()
		if err != nil {
			return nil, err
		}
		lines[i] = strings.Split(strings.TrimSpace(r.output), "\n")
	}
	t := newTable("One generation", "First release", "Now", "Ratio")
	for row := range lines[0] {
		var name, nanoseconds string
		var took [2]time.Duration
		for i := range took {
			name, nanoseconds, _ = strings.Cut(lines[i][row], "\t")
			if _, err := fmt.Sscan(nanoseconds, &took[i]); err != nil {
				return nil, err
			}
		}
		t.row(name, took[0], took[1], ratio(took[0], took[1]))
	}
	return t, nil
}

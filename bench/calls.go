package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/engine/kernel"
)

// call is one row of a comparison of two builds. The functions in this file list
// the calls of each section, from the same lists of work as the section's own table.
type call struct {
	name string
	// command makes any input file that is needed. Its error may be errAbsent.
	command func() (command, error)
}

// call returns a call of life that needs no input file.
func (b *bench) call(name string, args ...string) call {
	return call{name, func() (command, error) { return b.command(args...), nil }}
}

// callOn returns a call of one of life's commands on an input file.
func (b *bench) callOn(name, verb string, in input, args ...string) call {
	return call{name, func() (command, error) {
		path, err := in(b)
		return b.command(append([]string{verb, path}, args...)...), err
	}}
}

// infoCalls returns a call for each work with each set of flags.
func (b *bench) infoCalls(works []work, flagSets ...string) (calls []call) {
	for _, w := range works {
		for _, flags := range flagSets {
			calls = append(calls, call{fmt.Sprintf("%v, `%s`", w, flags), func() (command, error) {
				return b.info(w, strings.Fields(flags)...)
			}})
		}
	}
	return calls
}

func onOneAndTwoThreads(works []work) func(*bench) []call {
	return func(b *bench) []call { return b.infoCalls(works, "--threads 1", "--threads 2") }
}

func onOneThread(works []work) func(*bench) []call {
	return func(b *bench) []call { return b.infoCalls(works, "--threads 1") }
}

// kernelCalls leaves out the fastest kernel, which all other sections use.
func kernelCalls(b *bench) (calls []call) {
	for _, name := range kernel.Names()[1:] {
		for _, w := range tileWorks {
			calls = append(calls, call{fmt.Sprintf("%v, kernel `%s`", w, name), func() (command, error) {
				c, err := b.info(w, "--threads", "1")
				c.env = []string{"LIFE_KERNEL=" + name}
				return c, err
			}})
		}
	}
	return calls
}

func memoryCalls(b *bench) (calls []call) {
	for _, row := range cappedWorks {
		calls = append(calls, b.infoCalls([]work{row.work}, row.flags())...)
	}
	return calls
}

// formatCalls uses only the larger of the section's two files.
func formatCalls(b *bench) (calls []call) {
	size := fileSizes[1]
	for _, name := range fileFormats {
		calls = append(calls, b.callOn("Read `"+name+"`", "info", soupFile(size, name), "--json"))
		if !strings.HasSuffix(name, ".gz") {
			calls = append(calls, b.callOn("Read `rle`, write `"+name+"`", "convert", soupFile(size, "rle"), os.DevNull, "-f", name))
		}
	}
	return calls
}

func readingCalls(b *bench) (calls []call) {
	for _, w := range constructions {
		calls = append(calls, b.callOn("Open "+w.name, "info", w.input, "--json"))
	}
	return calls
}

// identifyCalls has a built-in pattern of each of the slower kinds, in place of the
// section's table of classic patterns.
func identifyCalls(b *bench) (calls []call) {
	for _, name := range []string{"lidka", "acorn", "gosper-gun", "sir-robin", "puffer-2", "space-rake"} {
		calls = append(calls, b.call("Identify "+name, "identify", name, "--json"))
	}
	for _, ship := range largeShips {
		calls = append(calls, b.callOn("Identify "+ship.name, "identify", ship.input, "--timeout", "10m", "--json"))
	}
	return calls
}

// censusCalls uses a quarter of the section's soups, to save time.
func censusCalls(b *bench) (calls []call) {
	const soups = censusSoups / 4
	for _, threads := range []string{"1", "2"} {
		name := fmt.Sprintf("%s soups, `--threads %s`", count.FormatInt(soups), threads)
		calls = append(calls, b.call(name, "census", "--soups", strconv.Itoa(soups), "--seed", "bench", "--json", "--threads", threads))
	}
	return calls
}

func smallCalls(b *bench) []call {
	return []call{
		b.call("`life info glider`", "info", "glider"),
		b.call("`life info gosper-gun -n 10^100`", "info", "gosper-gun", "-n", "10^100"),
	}
}

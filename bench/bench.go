package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"

	"github.com/boundless-life/life/internal/engine/kernel"
)

// bench has the programs and makes the files that the sections need.
type bench struct {
	folder       string // temporary
	life, bgolly string
	runs         int
	rows         *regexp.Regexp // the files of the collection to run
}

func newBench(folder string, runs int, rows *regexp.Regexp) (*bench, error) {
	bgolly, err := exec.LookPath("bgolly")
	if err != nil {
		return nil, errors.New("bgolly is not on PATH: install Debian's golly")
	}
	b := &bench{folder: folder, bgolly: bgolly, runs: runs, rows: rows}
	b.life, err = b.build(".", "life")
	return b, err
}

// command returns a call of life.
func (b *bench) command(args ...string) command {
	return command{args: append([]string{b.life}, args...)}
}

// file returns the path of what life writes given these arguments and "-o".
func (b *bench) file(name string, args ...string) (string, error) {
	path := filepath.Join(b.folder, name)
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	_, err := b.command(append(args, "-o", path)...).run()
	return path, err
}

// input finds or makes a pattern file. Its error is errAbsent if a row must be skipped.
type input func(*bench) (path string, err error)

var errAbsent = errors.New("skipped")

// skipped reports whether err is for a missing outside file, and if so logs it.
func skipped(err error) bool {
	if errors.Is(err, errAbsent) {
		log.Print(err)
	}
	return errors.Is(err, errAbsent)
}

// soup is a square soup in which half the cells are alive, as RLE.
func soup(side int, rule string) input {
	return func(b *bench) (string, error) {
		name := fmt.Sprintf("soup-%d-%x.rle", side, rule)
		return b.file(name, "soup", "bench", "--size", fmt.Sprintf("%dx%d", side, side), "--density", "0.5", "--rule", rule)
	}
}

// named is a built-in pattern, as RLE.
func named(name string) input {
	return func(b *bench) (string, error) { return b.file(name+".rle", "run", name, "-n", "0") }
}

// outside is a file in the folder that LIFE_TEST_DATA names.
func outside(name string) input {
	return func(*bench) (string, error) {
		folder := os.Getenv("LIFE_TEST_DATA")
		if folder == "" {
			return "", fmt.Errorf("%w %s: LIFE_TEST_DATA is unset", errAbsent, name)
		}
		return present(filepath.Join(folder, name))
	}
}

// gollyPattern is a file in Golly's pattern collection.
func gollyPattern(name string) input {
	return func(b *bench) (string, error) { return present(b.gollyPath(name)) }
}

func (b *bench) gollyPath(name string) string {
	return filepath.Join(filepath.Dir(b.bgolly), "../share/golly/Patterns", name)
}

func present(path string) (string, error) {
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("%w: %w", errAbsent, err)
	}
	return path, nil
}

// machine describes what the figures were taken on.
func machine() string {
	cpu := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo") // elsewhere than Linux, the architecture will do
	if m := regexp.MustCompile(`cpu family\s*: (.*)\nmodel\s*: (.*)\nmodel name\s*: (.*)`).FindSubmatch(info); m != nil {
		cpu = fmt.Sprintf("%s (family %s, model %s)", m[3], m[1], m[2])
	}
	name, _ := kernel.Name() // life reports a wrong LIFE_KERNEL
	return fmt.Sprintf("%s, %d cores, kernel %s, %s", cpu, runtime.NumCPU(), name, runtime.Version())
}

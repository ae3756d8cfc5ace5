package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// example is a "$ " line of a console block and the output shown below it.
type example struct {
	line            int
	command, output string
}

// TestDocs runs the console blocks of the manual. Those of one page share a folder.
func TestDocs(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the examples are written for sh")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	readme, _ := filepath.Glob("../../README.md")
	pages = append(pages, readme...)
	if len(pages) == 0 {
		t.Fatal("there are no pages")
	}
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			for _, e := range readExamples(t, page) {
				var stderr bytes.Buffer
				// This binary is that command, and needs no second build.
				cmd := exec.Command("sh", "-c", strings.ReplaceAll(e.command, "go run ./cmd/life", "life"))
				cmd.Dir, cmd.Stderr = folder, &stderr
				if got, err := cmd.Output(); err != nil || string(got) != e.output {
					t.Errorf("%s:%d: %s\ngot (error: %v):\n%s%swant:\n%s", page, e.line, e.command, err, got, &stderr, e.output)
				}
			}
		})
	}
}

func readExamples(t *testing.T, page string) (examples []example) {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	inBlock, inExample := false, false
	for i, line := range strings.Split(string(text), "\n") {
		switch {
		case strings.HasPrefix(line, "```"):
			inBlock, inExample = line == "```console", false
		case !inBlock:
		case strings.HasPrefix(line, "$ "):
			examples, inExample = append(examples, example{line: i + 1, command: line[2:]}), true
		case inExample:
			examples[len(examples)-1].output += line + "\n"
		default:
			t.Fatalf("%s:%d: a console block must start with a command", page, i+1)
		}
	}
	return examples
}

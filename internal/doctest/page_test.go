// Package doctest runs the Go examples of the manual. They are not in the
// package life, since its tests would then import all the other public packages.
package doctest

import (
	"context"
	"log"
	"os"
	"regexp"
	"strings"
	"testing"
)

// The page's examples use ctx and check without declaring them.
var ctx = context.Background()

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// folder is the package's own, which TestMain leaves.
var folder string

// TestMain runs the examples in an empty folder, because they write files.
func TestMain(m *testing.M) {
	var err error
	folder, err = os.Getwd()
	check(err)
	empty, err := os.MkdirTemp("", "doctest")
	check(err)
	check(os.Chdir(empty))
	m.Run()
	check(os.Chdir(folder))
	check(os.RemoveAll(empty))
}

func TestPagesShowTheCompiledExamples(t *testing.T) {
	for _, name := range []string{"library", "workbench"} {
		t.Run(name, func(t *testing.T) { comparePage(t, name) })
	}
}

// comparePage compares the Go blocks of docs/NAME.md with the examples of NAME_test.go.
func comparePage(t *testing.T, name string) {
	page, err := os.ReadFile(folder + "/../../docs/" + name + ".md")
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(folder + "/" + name + "_test.go")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	examples := regexp.MustCompile(`(?ms)^func (Example\w*)\(\) \{\n(.*?)^\}`).FindAllStringSubmatch(string(source), -1)
	if len(blocks) == 0 || len(blocks) != len(examples) {
		t.Fatalf("the page has %d Go blocks, and %s_test.go has %d examples", len(blocks), name, len(examples))
	}
	indent := regexp.MustCompile(`(?m)^\t`)
	for i, example := range examples {
		name, body := example[1], indent.ReplaceAllString(example[2], "")
		if blocks[i][1] != body {
			t.Errorf("the page has\n%s\nwhere %s has\n%s", blocks[i][1], name, body)
		}
		if !strings.Contains(body, "// Output:") {
			t.Errorf("%s has no output comment, so it would not be run", name)
		}
	}
}

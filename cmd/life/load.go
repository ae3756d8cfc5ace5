package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/analysis/catalog"
)

const patternHelp = `PATTERN is a file in any common format, a built-in name (see 'life list'), - for
standard input, or the pattern itself: '[[1,1,1]]', 'bo$2bo$3o!' or xq4_153.`

// errNoPattern is load's error when there is no argument and nothing is piped.
// A command whose PATTERN is optional tests for it with errors.Is.
var errNoPattern = usagef("give a pattern: a file, a name such as glider, or piped input")

// load reads PATTERN, which is the first argument or else piped input. It applies
// --rule, --wrap, --walls and --memory, and prints the warnings.
func (c *common) load(ctx context.Context, args []string) (life.Document, error) {
	bar := startProgress("reading")
	if len(args) == 0 || args[0] == "-" {
		bar.stop() // Waiting for input means waiting for another program, which may show its own bar.
	}
	// A context alone cannot end a read that is waiting for a pipe.
	doc, err := interruptible(ctx, func() (life.Document, error) {
		if len(args) == 0 {
			return readPiped(ctx, c.readOptions())
		}
		return readArgument(ctx, args[0], c.readOptions(), bar)
	})
	bar.stop()
	for _, warning := range doc.Warnings {
		warnf("%s", warning)
	}
	if err == nil {
		doc.Pattern, err = c.board.place(doc.Pattern, doc.Width, doc.Height)
	}
	return doc, err
}

func readPiped(ctx context.Context, options life.ReadOptions) (life.Document, error) {
	if !stdinPiped() {
		return life.Document{}, errNoPattern
	}
	input := bufio.NewReader(os.Stdin)
	if _, err := input.Peek(1); errors.Is(err, io.EOF) {
		return life.Document{}, errNoPattern
	}
	doc, err := options.Read(ctx, input)
	return withSource("standard input", doc, err)
}

// readArgument reads standard input, a file, a built-in pattern or literal cells: the first that arg can mean.
func readArgument(ctx context.Context, arg string, options life.ReadOptions, bar *progressBar) (life.Document, error) {
	if arg == "-" {
		doc, err := options.Read(ctx, os.Stdin)
		return withSource("standard input", doc, err)
	}
	info, statErr := os.Stat(arg)
	if statErr == nil && !info.IsDir() {
		return readFile(ctx, arg, options, bar)
	}
	doc, err := options.Lookup(ctx, arg)
	if unknown, ok := errors.AsType[*life.UnknownNameError](err); ok {
		return life.Document{}, notFound(unknown, statErr)
	}
	if entry, ok := catalog.Lookup(arg); ok {
		return withSource(entry.Slug(), doc, err)
	}
	return withSource("the pattern given", doc, err)
}

// isPattern reports whether readArgument would find something to read.
func isPattern(ctx context.Context, arg string) bool {
	info, err := os.Stat(arg)
	if err == nil && !info.IsDir() {
		return true
	}
	_, err = life.ReadOptions{Memory: life.DefaultMemory}.Lookup(ctx, arg)
	return !errors.Is(err, life.ErrUnknownName)
}

// readFile is [life.ReadOptions.ReadFile] with a progress bar.
func readFile(ctx context.Context, path string, options life.ReadOptions, bar *progressBar) (life.Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return life.Document{}, err
	}
	defer file.Close()
	doc, err := options.Read(ctx, bar.follow(file))
	return withSource(path, doc, err)
}

// withSource puts the name of what was read before the error and each warning.
func withSource(source string, doc life.Document, err error) (life.Document, error) {
	if errors.Is(err, life.ErrLiveSymbols) {
		err = fmt.Errorf("%w with --live", err)
	}
	if err != nil {
		return life.Document{}, fmt.Errorf("%s: %w", source, err)
	}
	for i, warning := range doc.Warnings {
		// The library's advice on a History file's marks cannot name the flag.
		doc.Warnings[i] = source + ": " + strings.Replace(warning, "read the file in the rule", "add --rule", 1)
	}
	return doc, nil
}

// notFound explains an argument that is neither a file, as os.Stat found with statErr, nor a known name.
func notFound(unknown *life.UnknownNameError, statErr error) error {
	arg := unknown.Name
	switch {
	case statErr == nil:
		return fmt.Errorf("%s: is a directory; name a pattern file in it", arg)
	case errors.Is(statErr, fs.ErrPermission):
		return fmt.Errorf("%s: %w", arg, fs.ErrPermission)
	}
	hint := "'life list' shows the names"
	if len(unknown.Suggestions) > 0 {
		hint = "did you mean " + either(unknown.Suggestions) + "?"
	} else if strings.Contains(arg, "$") {
		hint = "RLE must end in '!'"
	}
	return fmt.Errorf("%.200q: no such file or built-in pattern; %s", arg, hint)
}

// regularFileName returns the name, without its folder, of the file that PATTERN is.
// It returns "" for a built-in name, for literal cells, and for a pipe such as /dev/fd/63.
func regularFileName(args []string) string {
	if len(args) == 0 {
		return ""
	}
	info, err := os.Stat(args[0])
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	return info.Name()
}

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/boundless-life/life/internal/analysis/catalog"
	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/rule"
)

const patternHelp = `PATTERN is a file in any common format, a built-in name (see 'life list'), - for
standard input, or the pattern itself: '[[1,1,1]]', 'bo$2bo$3o!' or xq4_153.`

// errNoPattern is load's error when there is no argument and nothing is piped.
// A command whose PATTERN is optional tests for it with errors.Is.
var errNoPattern = usagef("give a pattern: a file, a name such as glider, or piped input")

// load reads PATTERN, which is the first argument or else piped input, under
// --rule, and prints its warnings.
func (c *common) load(ctx context.Context, args []string) (format.Document, error) {
	options := format.ReadOptions{Rule: c.rule.given, Memory: int64(c.memory)}
	bar := startProgress("reading")
	if len(args) == 0 || args[0] == "-" {
		bar.stop() // The wait is another program's, which may have a bar of its own.
	}
	doc, err := interruptible(ctx, func() (format.Document, error) {
		if len(args) == 0 {
			return readPiped(options)
		}
		return resolve(args[0], options, bar)
	})
	bar.stop()
	for _, warning := range doc.Warnings {
		warnf("%s", warning)
	}
	return doc, err
}

func readPiped(options format.ReadOptions) (format.Document, error) {
	if stdinPiped() {
		input := bufio.NewReader(os.Stdin)
		if _, err := input.Peek(1); !errors.Is(err, io.EOF) {
			return read(input, "standard input", options)
		}
	}
	return format.Document{}, errNoPattern
}

func resolve(arg string, options format.ReadOptions, bar *progressBar) (format.Document, error) {
	if arg == "-" {
		return read(os.Stdin, "standard input", options)
	}
	info, statErr := os.Stat(arg)
	if statErr == nil && !info.IsDir() {
		return readFile(arg, options, bar)
	}
	if entry, ok := catalog.Lookup(arg); ok {
		return builtIn(entry, options)
	}
	if isLiteral(arg) {
		return read(strings.NewReader(arg), "the pattern given", options)
	}
	return format.Document{}, notFound(arg, statErr)
}

// isPattern reports whether resolve would find something to read.
func isPattern(arg string) bool {
	info, err := os.Stat(arg)
	_, named := catalog.Lookup(arg)
	return err == nil && !info.IsDir() || named || isLiteral(arg)
}

func builtIn(entry catalog.Entry, options format.ReadOptions) (format.Document, error) {
	if options.Rule == nil && entry.Rule != "" {
		r, err := rule.Parse(entry.Rule)
		if err != nil {
			return format.Document{}, err
		}
		options.Rule = &r
	}
	doc, err := read(strings.NewReader(entry.Source()), entry.Slug(), options)
	return format.Document{Pattern: doc.Pattern.WithName(entry.Name), Format: format.RLE}, err
}

func readFile(path string, options format.ReadOptions, bar *progressBar) (format.Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return format.Document{}, err
	}
	defer file.Close()
	return read(bar.follow(file), path, options)
}

func read(r io.Reader, source string, options format.ReadOptions) (format.Document, error) {
	doc, err := format.Read(r, options)
	if err != nil {
		return format.Document{}, fmt.Errorf("%s: %w", source, err)
	}
	for i, warning := range doc.Warnings {
		doc.Warnings[i] = source + ": " + warning
	}
	return doc, nil
}

// isLiteral reports whether an argument is meant as cells. A bare word never
// is, though "bob" would pass for RLE and "1000" for a grid, and nor is xs4_33.rle.
func isLiteral(arg string) bool {
	arg = strings.TrimSpace(arg)
	return strings.HasPrefix(arg, "[") || strings.HasSuffix(arg, "!") || format.IsApgcode(arg) && filepath.Ext(arg) == ""
}

func notFound(arg string, statErr error) error {
	switch {
	case statErr == nil:
		return fmt.Errorf("%s: is a directory; name a pattern file in it", arg)
	case errors.Is(statErr, fs.ErrPermission):
		return fmt.Errorf("%s: %w", arg, fs.ErrPermission)
	}
	hint := "'life list' shows the names"
	if near := catalog.Suggest(strings.TrimSuffix(arg, filepath.Ext(arg))); len(near) > 0 {
		hint = "did you mean " + either(near) + "?"
	} else if strings.ContainsAny(arg, "$") {
		hint = "RLE must end in '!'"
	}
	return fmt.Errorf("%.200q: no such file or built-in pattern; %s", arg, hint)
}
